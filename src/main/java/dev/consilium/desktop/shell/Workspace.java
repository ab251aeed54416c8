package dev.consilium.desktop.shell;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Dispatch;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.room.RoomView;
import dev.consilium.desktop.run.RunView;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.run.Live;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * The middle and right of the window: the page in view, its inspector, and the composer under it.
 */
final class Workspace extends BorderPane implements Dispatch {
  /** Below this the inspector would leave the page too little, as it can when zoomed in. */
  private static final double NARROWEST_WITH_INSPECTOR = 760;

  private static final String JOIN = "/join ";

  private final VBox column = Views.styled(new VBox(), "main-column");
  private final Desk desk;
  private final WindowMemory memory;
  private final SessionActions actions;
  private final Composer composer;
  private final Runnable onNavigated;
  private final Consumer<Live<?>> onStarted;
  private @Nullable Page page;
  private @Nullable Session session;
  private @Nullable Entry entry;
  private String shownId = "";
  private int navigations;
  private boolean inspectorToggled;

  /** {@code onStarted} hears of every consultation that is started or taken further here. */
  Workspace(
      Desk desk,
      WindowMemory memory,
      SessionActions actions,
      Consumer<Live<?>> onStarted,
      Runnable onNavigated) {
    this.desk = desk;
    this.memory = memory;
    this.actions = actions;
    this.onStarted = onStarted;
    this.onNavigated = onNavigated;
    composer = new Composer(desk, this);
    column.setMinSize(0, 0);
    setMinSize(0, 0);
    setCenter(column);
    widthProperty().subscribe(this::fitInspector);
  }

  Composer composer() {
    return composer;
  }

  Optional<Page> page() {
    return Optional.ofNullable(page);
  }

  Optional<Entry> entry() {
    return Optional.ofNullable(entry);
  }

  boolean shows(String id) {
    return shownId.equals(id);
  }

  /** Goes back to where the last launch left off, unless the user has moved on meanwhile. */
  void restore() {
    String last = memory.session;
    showStart();
    int untouched = navigations;
    desk.fetch(
        () -> last.isEmpty() ? Optional.<Session>empty() : desk.consilium().sessions().find(last),
        found -> {
          if (navigations == untouched) {
            found.ifPresent(known -> open(known.latest().id()));
          }
        },
        _ -> {});
  }

  /** Follows what has become of the open session: a deletion, or a turn made elsewhere. */
  void reconcile(List<Session> sessions) {
    Session open = session;
    if (open == null) {
      return;
    }
    sessions.stream()
        .filter(each -> each.id().equals(open.id()))
        .findFirst()
        .ifPresentOrElse(
            now -> {
              session = now;
              if (now.turns() > open.turns() && shows(open.latest().id())) {
                open(now.latest().id());
              }
            },
            this::showStart);
  }

  void showStart() {
    leave(null);
    if (desk.consilium().setup().ready().isEmpty()) {
      // One that is showing may hold a pasted key, or a download.
      if (column.getChildren().stream().noneMatch(Welcome.class::isInstance)) {
        Welcome welcome = new Welcome(desk, this::settingsChanged);
        VBox.setVgrow(welcome, Priority.ALWAYS);
        column.getChildren().setAll(welcome);
      }
      return;
    }
    // A key that was pasted on the welcome page has no field to go back to.
    desk.drafts().keys().remove(Welcome.KEY);
    composer.begin();
    column.getChildren().setAll(new StartPage(ExpertCatalog.builtIn(), composer), composer);
    var _ = focusBox();
  }

  void settingsChanged() {
    composer.refresh();
    if (page == null) {
      showStart();
    }
  }

  /**
   * The composer, on a new consultation if the page in view has none. There is none until a
   * provider is set up.
   */
  Optional<Composer> reachComposer() {
    if (composer.getScene() == null) {
      showStart();
    }
    return Optional.of(composer).filter(shown -> shown.getScene() != null);
  }

  void write() {
    if (!focusBox()) {
      reachComposer().ifPresent(Composer::focus);
    }
  }

  /** Puts the focus in the page's box for writing, if there is one and no sheet covers it. */
  boolean focusBox() {
    if (desk.overlays().hasSheet()) {
      return false;
    }
    if (page instanceof RoomView room) {
      room.focus();
      return true;
    }
    composer.focus();
    return composer.getScene() != null;
  }

  void toggleInspector() {
    inspectorToggled = !inspectorToggled;
    fitInspector();
  }

  @Override
  public void started(Live<?> live, String from) {
    onStarted.accept(live);
    // Someone who has gone on to write elsewhere is not interrupted.
    if (from.equals(memory.session)) {
      open(Opened.idOf(live), live, () -> carryOn(from));
    } else {
      onNavigated.run();
    }
  }

  private void continued(Live<?> live) {
    onStarted.accept(live);
    open(Opened.idOf(live), live, this::focusBox);
  }

  @Override
  public boolean joins(String text) {
    if (!text.strip().startsWith(JOIN)) {
      return false;
    }
    String from = memory.session;
    open(
        Wikilinks.id(text.strip().substring(JOIN.length())),
        null,
        () -> {
          desk.drafts().change(from, draft -> draft.afterSending(text));
          carryOn(from);
        });
    return true;
  }

  /** What was typed while the page was opening is meant for it. */
  private void carryOn(String from) {
    if (!from.equals(memory.session)) {
      desk.drafts().moveText(from, memory.session);
    }
    var _ = focusBox();
  }

  void open(String id) {
    open(id, null, () -> {});
  }

  private void open(String id, @Nullable Live<?> live, Runnable onShown) {
    int navigation = ++navigations;
    desk.fetch(
        () -> Opened.read(desk.consilium(), id, live),
        opened -> {
          if (navigation == navigations) {
            show(id, opened);
            onShown.run();
          }
        });
  }

  private void show(String id, Opened opened) {
    Session owner = opened.session();
    leave(owner);
    Page next =
        opened.state() instanceof RoomState room
            ? showRoom(room, opened)
            : showRun((PanelState) opened.state(), opened);
    page = next;
    shownId = id;
    if (owner != null) {
      entry =
          opened.turns().stream().filter(turn -> turn.id().equals(id)).findFirst().orElseThrow();
      next.addTools(
          new SessionTools(
              desk,
              actions,
              () -> requireNonNullElse(session, owner),
              opened.turns(),
              entry,
              turn -> open(turn.id())));
    }
    VBox.setVgrow(next.content(), Priority.ALWAYS);
    setRight(next.inspector());
    fitInspector();
  }

  private void fitInspector() {
    if (page != null) {
      page.inspector().setPrefWidth(Math.clamp(Math.rint(getWidth() * 0.25), 308, 420));
      boolean fits = getWidth() == 0 || getWidth() >= NARROWEST_WITH_INSPECTOR;
      Views.show(page.inspector(), fits != inspectorToggled);
    }
  }

  private Page showRun(PanelState run, Opened opened) {
    RunView view =
        new RunView(desk, memory.session, run, (PanelRun) opened.live(), this::continued);
    column.getChildren().setAll(view);
    if (opened.last() != null) {
      composer.follow(memory.session, opened.last());
      column.getChildren().add(composer);
    }
    return view;
  }

  private Page showRoom(RoomState room, Opened opened) {
    RoomView view =
        new RoomView(
            desk, memory.session, room, (RoomExchange) opened.live(), this, this::continued);
    column.getChildren().setAll(view);
    return view;
  }

  private void leave(@Nullable Session next) {
    navigations++;
    session = next;
    entry = null;
    shownId = "";
    memory.session = next == null ? "" : next.id();
    memory.saveSoon();
    setRight(null);
    page().ifPresent(Page::dispose);
    page = null;
    onNavigated.run();
  }
}
