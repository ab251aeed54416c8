package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNull;

import dev.consilium.Consilium;
import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.report.Snippet;
import dev.consilium.room.ExchangeResult;
import dev.consilium.run.Live;
import dev.consilium.run.Outcome;
import dev.consilium.sessions.Entry;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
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
  private final Consilium consilium;
  private final Drafts drafts;
  private final WindowMemory memory;
  private final Overlays overlays;
  private final Links links;
  private final Screens screens;
  private final SidebarViewModel sessions;
  private final WorkspaceViewModel navigation;
  private final Sidebar sidebar;
  private final Workspace workspace;
  private final Theme theme;
  private final Zoom zoom;
  private final CompletableFuture<Void> hidden = new CompletableFuture<>();
  private final CompletableFuture<Void> saved = hidden.thenRunAsync(this::save);

  public MainWindow(Stage stage, Launch launch, Consumer<String> browser) {
    this.stage = stage;
    consilium = launch.consilium;
    drafts = launch.drafts;
    memory = launch.memory;
    BorderPane frame = new BorderPane();
    overlays = new Overlays(frame, this::focusBox);
    launch.onDraftsUnsaved =
        () -> Platform.runLater(() -> overlays.notify(Messages.get("notice.draftsUnsaved")));
    zoom =
        new Zoom(
            overlays,
            memory.zoom,
            factor -> {
              memory.zoom = factor;
              memory.saveSoon();
            });
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    stage.setScene(new Scene(zoom, 1280, Math.clamp(screen.getHeight() - 40, 680, 800)));
    theme = new Theme(stage.getScene());
    theme.follow(consilium.setup().settings());

    Background background = new Background(overlays::notify);
    navigation =
        new WorkspaceViewModel(
            new Consultations(consilium.runs(), consilium.rooms(), consilium.sessions()),
            launch::hasProvider,
            launch.start,
            drafts,
            background);
    sessions = new SidebarViewModel(consilium.sessions(), drafts, background);
    links = new Links(browser, navigation::open);
    screens =
        new Screens(
            consilium, drafts, background, overlays, links, navigation, memory.recordFolders);
    SessionActions actions =
        new SessionActions(
            sessions, drafts, overlays, id -> screens.openDecision(id, sessions::refresh));
    sidebar = new Sidebar(sessions, actions, screens.decided().due(), this::openAt);
    workspace =
        new Workspace(
            navigation,
            screens,
            overlays,
            () ->
                new SessionTools(
                    () -> navigation.session().get(),
                    () -> navigation.shown().get().turn().map(Shown.Turn::entry),
                    actions,
                    () -> export(Format.BRIEF)));
    frame.setTop(menus());
    frame.setLeft(sidebar);
    frame.setCenter(workspace);
    connect(new Notifier(stage, overlays, links, background));
    dressStage();
    workspace.composer().refresh();
    workspace.show();
    navigation.restore(memory.session);
    sessions.refresh();
  }

  private void connect(Notifier notifier) {
    sidebar.fresh.setOnAction(_ -> navigation.showStart());
    sidebar.decisions.setOnAction(_ -> navigation.showDecisions());
    sidebar.experts.setOnAction(_ -> screens.openExperts(workspace.composer()::refresh));
    sidebar.settings.setOnAction(_ -> screens.openSettings(this::settingsChanged));
    var _ =
        new DropZone(overlays, files -> workspace.reachTray().ifPresent(tray -> tray.add(files)));
    sessions.onListed(
        all -> {
          navigation.reconcile(all);
          screens.decided().refresh();
        });
    navigation.onStarted(live -> watch(live, notifier));
    navigation.shown().subscribe(this::navigated);
    StoreWatch.during(
        stage,
        consilium.sessions(),
        overlays::notify,
        () -> {
          sessions.refresh();
          workspace.page().ifPresent(Page::reload);
        });
  }

  /** Waits until the closed window's place and drafts are written. */
  public void awaitSaved() {
    saved.join();
  }

  private void save() {
    drafts.close();
    memory.write();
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
    StrayTyping.send(stage.getScene(), overlays, workspace::send);
    stage.addEventHandler(
        WindowEvent.WINDOW_HIDING,
        _ -> {
          sessions.close();
          screens.dispose();
          memory.close();
          hidden.complete(null);
        });
    stage.setOnCloseRequest(
        request -> {
          request.consume();
          quit();
        });
  }

  private AppMenus menus() {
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
        AppMenus.item(Messages.get("menu.export"), "Shortcut+E", () -> export(Format.BRIEF)),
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

  private void quit() {
    if (drafts.keys().isEmpty()) {
      stopAndQuit();
    } else {
      overlays.confirm(
          Messages.get("quit.keyTitle"),
          Messages.get("quit.keyText"),
          Messages.get("menu.quit"),
          this::stopAndQuit);
    }
  }

  private void stopAndQuit() {
    if (consilium.isBusy()) {
      overlays.confirm(
          Messages.get("quit.title"),
          Messages.get("quit.text"),
          Messages.get("quit.confirm"),
          stage::hide);
    } else {
      stage.hide();
    }
  }

  private void focusBox() {
    var _ = workspace.focusBox();
  }

  private void openAt(Entry entry, Optional<Snippet> match) {
    navigation.open(entry.id(), () -> match.ifPresent(this::reveal));
  }

  private void reveal(Snippet match) {
    workspace
        .page()
        .ifPresent(
            page ->
                MatchSeeker.seek(
                    page.unfold(match),
                    match,
                    () -> page.passages(all -> FindSheet.openAt(overlays, links, all, match))));
  }

  private void export(Format format) {
    navigation
        .shown()
        .get()
        .turn()
        .ifPresentOrElse(
            turn -> screens.openExport(navigation.subject(turn), format),
            () -> overlays.notify(Messages.get("notice.nothingToExport")));
  }

  private void navigated() {
    memory.session = navigation.sessionId();
    memory.saveSoon();
    sidebar.select(memory.session);
    Views.flag(
        sidebar.decisions, "current", navigation.shown().get() instanceof Shown.DecisionList);
    sessions.refresh();
  }

  private void watch(Live<?> live, Notifier notifier) {
    String id = Consultations.idOf(live);
    sessions.refresh();
    var _ =
        live.result()
            .thenAcceptAsync(
                result -> {
                  if (stage.isShowing()) {
                    sessions.refresh();
                    notifier.ended(
                        id,
                        result instanceof PanelState run
                            ? Outcome.headline(run)
                            : ((ExchangeResult) result).room().headline(),
                        navigation.shown().get().is(id));
                  }
                },
                Platform::runLater);
  }

  private void settingsChanged() {
    theme.follow(consilium.setup().settings());
    workspace.settingsChanged();
  }

  /** Shows the views that a first minute uses, for the ahead-of-time cache. */
  public void rehearse(String run, Runnable done) {
    new Timeline(
            new KeyFrame(javafx.util.Duration.seconds(0.6), _ -> navigation.open(run)),
            new KeyFrame(
                javafx.util.Duration.seconds(1.6), _ -> FindSheet.open(overlays, links, _ -> {})),
            new KeyFrame(
                javafx.util.Duration.seconds(1.9),
                _ -> {
                  MarkdownView sample = new MarkdownView(_ -> {});
                  sample.stream(REHEARSED);
                  overlays.open("", sample, 400, 400, sample::dispose);
                }),
            new KeyFrame(javafx.util.Duration.seconds(2.4), _ -> done.run()))
        .play();
  }
}
