package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNull;

import dev.consilium.Consilium;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.WarmUp;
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
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;

/** The window: joins the menus, the sidebar and the workspace to their stage. */
public final class MainWindow {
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
    Zoom zoom =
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
                    () -> screens.openExport(Format.BRIEF)));
    frame.setTop(
        new MenuCommands(navigation, workspace, sidebar, screens, overlays, links, zoom)
            .menus(this::quit));
    frame.setLeft(sidebar);
    frame.setCenter(workspace);
    connect(new Notifier(stage, overlays, links, background));
    dressStage();
    workspace.show();
    // After the window has opened, which the store and the estimate would otherwise slow down.
    Platform.runLater(this::load);
    PauseTransition settling = new PauseTransition(Duration.seconds(1));
    settling.setOnFinished(_ -> WarmUp.in(frame, background));
    settling.play();
  }

  private void load() {
    workspace.composer().refresh();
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
}
