package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.consilium.Consilium;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.experts.ExpertsSheet;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.RunView;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.run.Entry;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window: the sidebar, the page in view, and the composer under it. */
public final class MainWindow {
  /** Everything that one run's page needs, read off the UI thread. */
  private record Opened(
      Session session, List<Entry> turns, Entry entry, RunState run, RunSpec last) {}

  private final BorderPane frame = new BorderPane();
  private final VBox column = Views.styled(new VBox(), "main-column");
  private final Desk desk;
  private final WindowMemory memory;
  private final SessionActions actions;
  private final Sidebar sidebar;
  private final Composer composer;
  private final Theme theme;
  private @Nullable RunView shown;
  private @Nullable Session session;
  private int navigations;

  public MainWindow(Stage stage, Consilium consilium, Consumer<String> browser) {
    desk = new Desk(consilium, new Overlays(frame), browser);
    Scene scene = new Scene(desk.overlays(), 1280, 800);
    theme = new Theme(scene);
    theme.follow(consilium.setup().settings());
    memory = new WindowMemory(consilium.setup());
    composer = new Composer(desk, this::started, memory::keep);
    actions = new SessionActions(desk, this::refresh, new HashSet<>());
    sidebar = new Sidebar(desk, actions, entry -> open(entry.id(), null), this::listed);
    sidebar.fresh.setOnAction(_ -> showStart());
    sidebar.experts.setOnAction(_ -> ExpertsSheet.open(desk, composer::refresh));
    sidebar.settings.setOnAction(_ -> SettingsSheet.open(desk, this::settingsChanged));
    var _ = new DropZone(desk.overlays(), composer.tray()::add);
    frame.setLeft(sidebar);
    frame.setCenter(column);
    column.setMinSize(0, 0);
    stage.setScene(scene);
    stage.setTitle(Messages.get("app.name"));
    stage.setMinWidth(1024);
    stage.setMinHeight(680);
    memory.track(stage);
    composer.refresh();
    restore();
  }

  private void restore() {
    String last = memory.session;
    showStart();
    int untouched = navigations;
    refresh();
    desk.fetch(
        () -> last.isEmpty() ? Optional.<Session>empty() : desk.consilium().sessions().find(last),
        found -> {
          if (navigations == untouched) {
            found.ifPresent(known -> open(known.latest().id(), null));
          }
          desk.perform(desk.consilium().sessions()::tidy, () -> {});
        },
        _ -> {});
  }

  private void refresh() {
    sidebar.refresh();
  }

  private void listed(List<Session> sessions) {
    Session open = session;
    if (open != null) {
      sessions.stream()
          .filter(each -> each.id().equals(open.id()))
          .findFirst()
          .ifPresentOrElse(now -> session = now, this::showStart);
    }
    memory.keepOnly(
        Stream.concat(sessions.stream().map(Session::id), actions.undoable().stream())
                .collect(toSet())
            ::contains);
  }

  private void showStart() {
    leave(null);
    if (desk.consilium().setup().providers().isEmpty()) {
      Welcome welcome = new Welcome(desk, this::settingsChanged);
      VBox.setVgrow(welcome, Priority.ALWAYS);
      column.getChildren().setAll(welcome);
      return;
    }
    composer.begin(memory.draft(""));
    column.getChildren().setAll(new StartPage(ExpertCatalog.builtIn(), composer), composer);
    composer.focus();
  }

  private void settingsChanged() {
    theme.follow(desk.consilium().setup().settings());
    composer.refresh();
    if (shown == null) {
      showStart();
    }
  }

  private void started(LiveRun run) {
    open(run.state().spec().id(), run);
    var _ = run.result().thenRun(() -> Platform.runLater(this::refresh));
  }

  private void open(String id, @Nullable LiveRun known) {
    int navigation = ++navigations;
    Consilium consilium = desk.consilium();
    Optional<LiveRun> live = Optional.ofNullable(known).or(() -> consilium.live(id));
    desk.fetch(
        () -> {
          RunState run = live.map(LiveRun::state).orElseGet(() -> consilium.run(id));
          Entry entry = consilium.sessions().entry(id).orElseThrow();
          Session owner = consilium.sessions().get(entry.session());
          RunSpec last =
              owner.latest().id().equals(id)
                  ? run.spec()
                  : consilium.run(owner.latest().id()).spec();
          return new Opened(owner, consilium.sessions().entries(owner), entry, run, last);
        },
        opened -> {
          if (navigation == navigations) {
            show(opened, live.orElse(null));
          }
          refresh();
        });
  }

  private void show(Opened opened, @Nullable LiveRun live) {
    leave(opened.session());
    RunView view = new RunView(desk, opened.run(), live, this::started);
    shown = view;
    view.addTools(
        new SessionTools(
            desk,
            actions,
            () -> requireNonNullElse(session, opened.session()),
            opened.turns(),
            opened.entry(),
            turn -> open(turn.id(), null)));
    VBox.setVgrow(view, Priority.ALWAYS);
    composer.follow(opened.session().id(), opened.last(), memory.draft(opened.session().id()));
    column.getChildren().setAll(view, composer);
    view.inspector()
        .prefWidthProperty()
        .bind(
            frame
                .widthProperty()
                .map(w -> Math.clamp(Math.round(w.doubleValue() * 0.22), 308, 420)));
    frame.setRight(view.inspector());
  }

  private void leave(@Nullable Session next) {
    navigations++;
    session = next;
    memory.session = next == null ? "" : next.id();
    memory.saveSoon();
    sidebar.select(memory.session);
    frame.setRight(null);
    if (shown != null) {
      shown.inspector().prefWidthProperty().unbind();
      shown.dispose();
      shown = null;
    }
  }
}
