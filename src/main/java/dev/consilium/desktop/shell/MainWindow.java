package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.consilium.Consilium;
import dev.consilium.Sessions;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.composer.Draft;
import dev.consilium.desktop.experts.ExpertsSheet;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.room.RoomView;
import dev.consilium.desktop.run.RunView;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.run.Damage;
import dev.consilium.run.Entry;
import dev.consilium.run.Live;
import dev.consilium.run.LiveRoom;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RoomState;
import dev.consilium.run.RunState;
import dev.consilium.run.Session;
import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  private final BorderPane frame = new BorderPane();
  private final VBox column = Views.styled(new VBox(), "main-column");
  private final Desk desk;
  private final WindowMemory memory;
  private final SessionActions actions;
  private final Sidebar sidebar;
  private final Composer composer;
  private final Theme theme;
  private @Nullable Page shown;
  private String shownId = "";
  private @Nullable Session session;
  private int navigations;
  private final Set<Damage> offered = new HashSet<>();

  public MainWindow(Stage stage, Consilium consilium, Consumer<String> browser) {
    desk = new Desk(consilium, new Overlays(frame), browser, id -> open(id, null));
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
    var _ = new DropZone(desk.overlays(), this::attach);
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
    StoreWatch.during(
        stage,
        consilium.sessions(),
        () -> {
          refresh();
          Optional.ofNullable(shown).ifPresent(Page::reload);
        });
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

  private void listed(List<Session> sessions) {
    desk.consilium().sessions().damage().filter(offered::add).ifPresent(this::offerBackup);
    Session open = session;
    if (open != null) {
      sessions.stream()
          .filter(each -> each.id().equals(open.id()))
          .findFirst()
          .ifPresentOrElse(
              now -> {
                session = now;
                // A turn made elsewhere changes what a follow-up starts from.
                if (now.turns() > open.turns() && shownId.equals(open.latest().id())) {
                  open(now.latest().id(), null);
                }
              },
              this::showStart);
    }
    if (offered.isEmpty()) {
      memory.keepOnly(
          Stream.concat(sessions.stream().map(Session::id), actions.undoable().stream())
                  .collect(toSet())
              ::contains);
    }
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

  private void started(Live<?> live) {
    open(Opened.idOf(live), live);
    var _ = live.result().thenRun(() -> Platform.runLater(this::refresh));
  }

  private void open(String id, @Nullable Live<?> live) {
    int navigation = ++navigations;
    desk.fetch(
        () -> Opened.read(desk.consilium(), id, live),
        opened -> {
          if (navigation == navigations) {
            show(id, opened);
          }
          refresh();
        });
  }

  private void show(String id, Opened opened) {
    Session owner = opened.session();
    leave(owner);
    Page page =
        opened.state() instanceof RoomState room
            ? showRoom(room, opened)
            : showRun((RunState) opened.state(), opened);
    shown = page;
    shownId = id;
    if (owner != null) {
      Entry entry =
          opened.turns().stream().filter(turn -> turn.id().equals(id)).findFirst().orElseThrow();
      page.addTools(
          new SessionTools(
              desk,
              actions,
              () -> requireNonNullElse(session, owner),
              opened.turns(),
              entry,
              turn -> open(turn.id(), null)));
    }
    VBox.setVgrow(page.content(), Priority.ALWAYS);
    page.inspector()
        .prefWidthProperty()
        .bind(
            frame
                .widthProperty()
                .map(w -> Math.clamp(Math.round(w.doubleValue() * 0.22), 308, 420)));
    frame.setRight(page.inspector());
  }

  private Page showRun(RunState run, Opened opened) {
    RunView view = new RunView(desk, run, (LiveRun) opened.live(), this::started);
    column.getChildren().setAll(view);
    if (opened.last() != null) {
      composer.follow(memory.session, opened.last(), memory.draft(memory.session));
      column.getChildren().add(composer);
    }
    return view;
  }

  private Page showRoom(RoomState room, Opened opened) {
    RoomView view = new RoomView(desk, room, (LiveRoom) opened.live(), this::started);
    String key = memory.session;
    view.draft().set(memory.draft(key).text());
    view.draft().subscribe((_, text) -> memory.keep(key, new Draft(text, List.of())));
    column.getChildren().setAll(view);
    return view;
  }

  private void attach(List<File> files) {
    if (composer.getScene() == null) {
      showStart();
    }
    composer.tray().add(files);
  }

  private void leave(@Nullable Session next) {
    navigations++;
    session = next;
    shownId = "";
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
