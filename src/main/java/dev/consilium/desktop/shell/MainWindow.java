package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.consilium.Consilium;
import dev.consilium.Sessions;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.experts.ExpertsSheet;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.run.ExportSheet;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.room.ExchangeResult;
import dev.consilium.run.Live;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Damage;
import dev.consilium.sessions.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.apache.commons.lang3.SystemUtils;

/** The window: joins the menus, the sidebar and the workspace to their stage. */
public final class MainWindow {
  private static final String REHEARSED =
      "# A\n\n- **b** `c`\n\n```sql\nselect 1\n```\n\n| d |\n|---|\n| e |\n\n> f";

  private final Stage stage;
  private final Desk desk;
  private final WindowMemory memory;
  private final SessionActions actions;
  private final Sidebar sidebar;
  private final Workspace workspace;
  private final Theme theme;
  private final Zoom zoom;
  private final Set<Damage> offered = new HashSet<>();

  public MainWindow(Stage stage, Consilium consilium, Consumer<String> browser) {
    this.stage = stage;
    BorderPane frame = new BorderPane();
    Overlays overlays = new Overlays(frame, this::focusBox);
    Drafts drafts =
        new Drafts(
            consilium,
            () -> Platform.runLater(() -> overlays.notify(Messages.get("notice.draftsUnsaved"))));
    desk = new Desk(consilium, drafts, overlays, browser, this::open);
    memory = new WindowMemory(consilium.setup());
    zoom =
        new Zoom(
            desk.overlays(),
            memory.zoom,
            factor -> {
              memory.zoom = factor;
              memory.saveSoon();
            });
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    stage.setScene(new Scene(zoom, 1280, Math.clamp(screen.getHeight() - 40, 680, 800)));
    theme = new Theme(stage.getScene());
    theme.follow(consilium.setup().settings());
    actions = new SessionActions(desk, this::refresh, new HashSet<>());
    sidebar = new Sidebar(desk, actions, entry -> open(entry.id()), this::listed);
    workspace = new Workspace(desk, memory, actions, this::watch, this::navigated);
    sidebar.fresh.setOnAction(_ -> workspace.showStart());
    sidebar.experts.setOnAction(_ -> ExpertsSheet.open(desk, workspace.composer()::refresh));
    sidebar.settings.setOnAction(_ -> SettingsSheet.open(desk, this::settingsChanged));
    var _ =
        new DropZone(
            desk.overlays(),
            files -> workspace.reachComposer().ifPresent(composer -> composer.tray().add(files)));
    frame.setTop(menus());
    frame.setLeft(sidebar);
    frame.setCenter(workspace);
    dressStage();
    workspace.composer().refresh();
    workspace.restore();
    StoreWatch.during(
        stage,
        consilium.sessions(),
        () -> {
          refresh();
          workspace.page().ifPresent(Page::reload);
        });
  }

  private void dressStage() {
    stage
        .getIcons()
        .add(new Image(requireNonNull(getClass().getResource("icon.png")).toExternalForm(), true));
    stage.focusedProperty().subscribe(_ -> stage.setTitle(Messages.get("app.name")));
    stage.setMinWidth(1024);
    stage.setMinHeight(680);
    memory.track(stage);
    StrayTyping.lead(stage.getScene(), workspace::focusBox);
    stage.addEventHandler(
        WindowEvent.WINDOW_HIDING,
        _ -> {
          actions.undoable().forEach(desk.drafts()::forget);
          desk.drafts().close();
        });
    stage.setOnCloseRequest(
        request -> {
          request.consume();
          quit();
        });
  }

  private AppMenus menus() {
    AppMenus menus = new AppMenus(desk);
    menus.menu(
        Messages.get("menu.file"),
        AppMenus.item(Messages.get("sidebar.fresh"), "Shortcut+N", workspace::showStart),
        AppMenus.item(
            Messages.get("attach.files"),
            "Shortcut+O",
            () -> workspace.reachComposer().ifPresent(composer -> composer.tray().browse())),
        new SeparatorMenuItem(),
        AppMenus.item(Messages.get("menu.export"), "Shortcut+E", () -> export(Format.MARKDOWN)),
        AppMenus.item(Messages.get("answer.record"), "Shortcut+D", () -> export(Format.ADR)),
        new SeparatorMenuItem(),
        AppMenus.item(
            Messages.get("editor.sheet") + "…", "Shortcut+Shift+E", sidebar.experts::fire),
        AppMenus.item(
            Messages.get("settings.title") + "…", "Shortcut+Comma", sidebar.settings::fire),
        new SeparatorMenuItem(),
        AppMenus.item(
            Messages.get("menu.quit"),
            SystemUtils.IS_OS_LINUX ? "Shortcut+Q" : "Shortcut+W",
            this::quit));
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
                        page -> FindSheet.open(desk, page.passages()),
                        sidebar.search::requestFocus)),
        AppMenus.item(Messages.get("sidebar.search"), "Shortcut+K", sidebar.search::requestFocus),
        AppMenus.item(
            Messages.get("run.stop"),
            "Shortcut+Period",
            () -> workspace.page().ifPresent(Page::stop)));
    menus.menu(
        Messages.get("menu.view"),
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

  private void export(Format format) {
    workspace
        .entry()
        .ifPresentOrElse(
            entry -> ExportSheet.open(desk, entry, format),
            () -> desk.overlays().notify(Messages.get("notice.nothingToExport")));
  }

  private void quit() {
    if (desk.drafts().keys().isEmpty()) {
      stopAndQuit();
    } else {
      desk.overlays()
          .confirm(
              Messages.get("quit.keyTitle"),
              Messages.get("quit.keyText"),
              Messages.get("menu.quit"),
              this::stopAndQuit);
    }
  }

  private void stopAndQuit() {
    if (desk.consilium().isBusy()) {
      desk.overlays()
          .confirm(
              Messages.get("quit.title"),
              Messages.get("quit.text"),
              Messages.get("quit.confirm"),
              stage::hide);
    } else {
      stage.hide();
    }
  }

  private void open(String id) {
    workspace.open(id);
  }

  private void focusBox() {
    var _ = workspace.focusBox();
  }

  private void refresh() {
    sidebar.refresh();
  }

  private void navigated() {
    sidebar.select(memory.session);
    refresh();
  }

  private void settingsChanged() {
    theme.follow(desk.consilium().setup().settings());
    workspace.settingsChanged();
  }

  private void watch(Live<?> live) {
    String id = Opened.idOf(live);
    var _ =
        live.result()
            .thenAcceptAsync(
                result -> {
                  if (stage.isShowing()) {
                    refresh();
                    Notifier.ended(
                        stage,
                        desk,
                        id,
                        result instanceof PanelState run
                            ? Outcome.headline(run)
                            : ((ExchangeResult) result).room().headline(),
                        workspace.shows(id));
                  }
                },
                Platform::runLater);
  }

  private void listed(List<Session> sessions) {
    desk.consilium().sessions().damage().filter(offered::add).ifPresent(this::offerBackup);
    workspace.reconcile(sessions);
    // Drafts of sessions that a backup may bring back are kept.
    Set<String> known =
        Stream.concat(sessions.stream().map(Session::id), actions.undoable().stream())
            .collect(toSet());
    if (offered.isEmpty() && desk.drafts().rescue(known::contains)) {
      desk.overlays().notify(Messages.get("notice.draftMoved"));
    }
  }

  private void offerBackup(Damage damage) {
    Sessions sessions = desk.consilium().sessions();
    if (damage.backup().isEmpty()) {
      desk.overlays()
          .confirm(
              Messages.get("damage.title"),
              damage.describe(),
              Messages.get("action.close"),
              () -> sessions.declineBackup(damage));
    } else {
      desk.overlays()
          .confirm(
              Messages.get("damage.title"),
              damage.describe(),
              Messages.get("damage.restore"),
              () -> desk.fetch(() -> sessions.restoreBackup(damage), _ -> refresh()));
    }
  }

  /** Shows the views that a first minute uses, for the ahead-of-time cache. */
  public void rehearse(String run, Runnable done) {
    new Timeline(
            new KeyFrame(javafx.util.Duration.seconds(0.6), _ -> open(run)),
            new KeyFrame(javafx.util.Duration.seconds(1.6), _ -> FindSheet.open(desk, List.of())),
            new KeyFrame(
                javafx.util.Duration.seconds(1.9),
                _ -> {
                  MarkdownView sample = new MarkdownView(_ -> {});
                  sample.stream(REHEARSED);
                  desk.overlays().open("", sample, 400, 400, sample::dispose);
                }),
            new KeyFrame(javafx.util.Duration.seconds(2.4), _ -> done.run()))
        .play();
  }
}
