package dev.consilium.desktop.shell;

import atlantafx.base.controls.Spacer;
import dev.consilium.Consilium;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * The menu bar. "Shortcut" is Command on macOS, where the bar is the system's, and Control
 * elsewhere.
 */
final class AppMenus extends MenuBar {
  private final Overlays overlays;

  AppMenus(Overlays overlays) {
    this.overlays = overlays;
    setUseSystemMenuBar(true);
  }

  Menu menu(String name, MenuItem... items) {
    Menu menu = new Menu(name, null, items);
    getMenus().add(menu);
    return menu;
  }

  /** {@code keys} may be empty. */
  static MenuItem item(String name, String keys, Runnable action) {
    MenuItem item = Views.item(name, action);
    item.setAccelerator(keys.isEmpty() ? null : KeyCombination.valueOf(keys));
    return item;
  }

  /** Made from the menus themselves, so that it cannot go out of date. */
  void showShortcuts() {
    Map<String, KeyCombination> all = new LinkedHashMap<>();
    all.put(Messages.get("keys.submit"), Composer.SEND);
    all.put(Messages.get("keys.paste"), KeyCombination.valueOf("Shortcut+V"));
    getMenus().stream()
        .flatMap(menu -> menu.getItems().stream())
        .filter(item -> item.getAccelerator() != null)
        .forEach(item -> all.put(item.getText().replace("…", ""), item.getAccelerator()));
    all.put(Messages.get("keys.rename"), KeyCombination.valueOf("F2"));
    all.put(Messages.get("keys.delete"), KeyCombination.valueOf("Delete"));
    VBox rows = Views.styled(new VBox(), "sheet-body", "shortcuts");
    all.forEach(
        (name, keys) ->
            rows.getChildren()
                .add(
                    Views.styled(
                        new HBox(
                            new Label(name), new Spacer(), Views.tag(keys.getDisplayText(), "key")),
                        "row")));
    overlays.open(Messages.get("menu.shortcuts"), rows, 440);
  }

  void showAbout() {
    overlays.open(
        Messages.get("app.name") + " " + Consilium.version(),
        Views.styled(
            new VBox(
                Views.wrapped(Messages.get("start.lead")),
                Views.wrapped(Messages.get("about.licence"), "quiet")),
            "sheet-body"),
        440);
  }
}
