package dev.consilium.desktop.shell;

import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.report.Format;
import javafx.scene.control.SeparatorMenuItem;
import org.apache.commons.lang3.SystemUtils;

/** What the menus offer, and the part of the window that does each thing. */
record MenuCommands(
    WorkspaceViewModel navigation,
    Workspace workspace,
    Sidebar sidebar,
    Screens screens,
    Overlays overlays,
    Links links,
    Zoom zoom) {
  AppMenus menus(Runnable quit) {
    AppMenus menus = new AppMenus(overlays);
    menus.menu(
        Messages.get("menu.file"),
        AppMenus.item(Messages.get("sidebar.fresh"), "Shortcut+N", navigation::showStart),
        AppMenus.item(
            Messages.get("attach.files"),
            "Shortcut+O",
            () -> workspace.reachTray().ifPresent(AttachmentTray::browse)),
        AppMenus.item(
            Messages.get("attach.folder"),
            "Shortcut+Shift+O",
            () -> workspace.reachTray().ifPresent(AttachmentTray::browseForFolder)),
        new SeparatorMenuItem(),
        AppMenus.item(
            Messages.get("menu.export"), "Shortcut+E", () -> screens.openExport(Format.BRIEF)),
        AppMenus.item(
            Messages.get("answer.record"), "Shortcut+D", () -> screens.openExport(Format.ADR)),
        new SeparatorMenuItem(),
        AppMenus.item(
            Messages.get("editor.sheet") + "…", "Shortcut+Shift+E", sidebar.experts::fire),
        AppMenus.item(
            Messages.get("settings.title") + "…", "Shortcut+Comma", sidebar.settings::fire),
        new SeparatorMenuItem(),
        AppMenus.item(
            Messages.get("menu.quit"),
            SystemUtils.IS_OS_LINUX ? "Shortcut+Q" : "Shortcut+W",
            quit));
    menus.menu(
        Messages.get("menu.consultation"),
        AppMenus.item(Messages.get("menu.write"), "Shortcut+L", workspace::write),
        AppMenus.item(Messages.get("menu.inspector"), "Shortcut+I", workspace::toggleInspector),
        AppMenus.item(
            Messages.get("menu.find") + "…",
            "Shortcut+F",
            () ->
                workspace
                    .page()
                    .ifPresentOrElse(
                        page -> FindSheet.open(overlays, links, page::passages),
                        sidebar.search::requestFocus)),
        AppMenus.item(Messages.get("sidebar.search"), "Shortcut+K", sidebar.search::requestFocus),
        AppMenus.item(
            Messages.get("run.stop"),
            "Shortcut+Period",
            () -> workspace.page().ifPresent(Page::stop)));
    menus.menu(
        Messages.get("menu.view"),
        AppMenus.item(
            Messages.get("decisions.title"), "Shortcut+Shift+D", navigation::showDecisions),
        new SeparatorMenuItem(),
        AppMenus.item(Messages.get("menu.zoomIn"), "Shortcut+Equals", () -> zoom.step(1)),
        AppMenus.item(Messages.get("menu.zoomOut"), "Shortcut+Minus", () -> zoom.step(-1)),
        AppMenus.item(Messages.get("menu.zoomReset"), "Shortcut+0", () -> zoom.step(0)));
    menus.menu(
        Messages.get("menu.help"),
        AppMenus.item(
            Messages.get("menu.shortcuts"),
            SystemUtils.IS_OS_MAC ? "Shortcut+Slash" : "F1",
            menus::showShortcuts),
        AppMenus.item(Messages.get("menu.about"), "", menus::showAbout));
    return menus;
  }
}
