package dev.consilium.desktop.shell;

import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.room.RoomView;
import dev.consilium.desktop.run.ThreadView;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.sessions.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * The middle and right of the window: the page in view, its inspector, and the composer under it.
 */
final class Workspace extends BorderPane {
  /** Below this the inspector would leave the page too little, as it can when zoomed in. */
  private static final double NARROWEST_WITH_INSPECTOR = 760;

  private final VBox column = Views.styled(new VBox(), "main-column");

  /** Apart from the column, since a change of its state would style all that is in it anew. */
  private final Region backdrop = Views.styled(new Region(), "backdrop");

  private final WorkspaceViewModel model;
  private final Screens screens;
  private final Overlays overlays;
  private final Supplier<Node> tools;
  private final Composer composer;
  private @Nullable Page page;
  private Subscription placement = Subscription.EMPTY;

  Workspace(WorkspaceViewModel model, Screens screens, Overlays overlays, Supplier<Node> tools) {
    this.model = model;
    this.screens = screens;
    this.overlays = overlays;
    this.tools = tools;
    composer = screens.composer();
    column.setMinSize(0, 0);
    setMinSize(0, 0);
    StackPane centre = new StackPane(backdrop, column);
    centre.setMinSize(0, 0);
    setCenter(centre);
    addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    model.session().subscribe(this::followSession);
    model.onWritingDue(this::focusBox);
    model.shown().subscribe(this::show);
  }

  Composer composer() {
    return composer;
  }

  Optional<Page> page() {
    return Optional.ofNullable(page);
  }

  void settingsChanged() {
    composer.refresh();
    model.checkProviders();
  }

  /**
   * The composer, on a new consultation if the page in view has none. There is none until a
   * provider is set up.
   */
  private Optional<Composer> reachComposer() {
    if (composer.getScene() == null) {
      model.showStart();
    }
    return Optional.of(composer).filter(shown -> shown.getScene() != null);
  }

  /** The tray of the box that is in view, or else that of a new consultation. */
  Optional<AttachmentTray> reachTray() {
    return page instanceof RoomView room
        ? Optional.of(room.tray())
        : reachComposer().map(Composer::tray);
  }

  void write() {
    if (!focusBox()) {
      reachComposer().ifPresent(Composer::focus);
    }
  }

  /** Puts the focus in the page's box for writing, if there is one and no sheet covers it. */
  boolean focusBox() {
    if (overlays.hasSheet()) {
      return false;
    }
    if (page instanceof RoomView room) {
      room.focus();
      return true;
    }
    composer.focus();
    return composer.getScene() != null;
  }

  /** Sends what is typed in the field that has the focus, or else in the page's box. */
  void send() {
    if (getScene().getFocusOwner() instanceof TextField field && isForm(field)) {
      field.fireEvent(new ActionEvent());
    } else if (page instanceof RoomView room) {
      room.submit();
    } else if (composer.getScene() != null) {
      composer.send();
    }
  }

  /** An answer to the panel or a correction, which is sent by itself. */
  private static boolean isForm(TextField field) {
    return Scroller.around(field).isPresent();
  }

  private void onKey(KeyEvent key) {
    if (page instanceof ThreadView thread) {
      boolean isInBox = key.getTarget() instanceof TextArea && !key.isShiftDown();
      if (key.getCode() == KeyCode.ESCAPE) {
        thread.back();
      } else if (isInBox
          && (key.getCode() == KeyCode.PAGE_UP || key.getCode() == KeyCode.PAGE_DOWN)) {
        thread.page(key.getCode() == KeyCode.PAGE_DOWN);
        key.consume();
      }
    }
  }

  void toggleInspector() {
    page().map(Page::inspectorOpen).ifPresent(open -> open.set(!open.get()));
  }

  void show() {
    // A thread that is open stays, and with it the reader's place.
    if (model.shown().get() instanceof Shown.Run run
        && page instanceof ThreadView thread
        && thread.isOf(model.sessionId())) {
      showRun(thread, run);
    } else {
      replacePage();
    }
    Views.flag(backdrop, "reading", page != null);
    followSession();
  }

  private void followSession() {
    model
        .session()
        .get()
        .ifPresent(
            session -> {
              page().ifPresent(shown -> shown.entitle(session.title()));
              if (page instanceof ThreadView) {
                composer.standsAt(session.latest());
              }
            });
  }

  private void showRun(ThreadView thread, Shown.Run run) {
    List<String> turns =
        run.turn().stream().flatMap(turn -> turn.all().stream()).map(Entry::id).toList();
    thread.show(turns, run.state(), run.live());
    run.latest()
        .ifPresent(
            latest -> {
              composer.follow(model.sessionId(), turns, latest);
              addComposer();
            });
  }

  private void addComposer() {
    if (!column.getChildren().contains(composer)) {
      column.getChildren().add(composer);
    }
  }

  private void replacePage() {
    placement.unsubscribe();
    placement = Subscription.EMPTY;
    setRight(null);
    page().ifPresent(Page::dispose);
    page = null;
    switch (model.shown().get()) {
      case Shown.Start start when start.hasProvider() -> showStart();
      case Shown.Start _ -> showWelcome();
      case Shown.DecisionList _ -> fillWith(screens.decisions());
      case Shown.Room room -> showPage(screens.room(room), room);
      case Shown.Run run -> {
        ThreadView thread = screens.thread(composer::quote);
        showPage(thread, run);
        showRun(thread, run);
      }
    }
  }

  private void showStart() {
    screens.leaveWelcome();
    composer.begin();
    fillWith(new StartPage(ExpertCatalog.builtIn(), composer));
    addComposer();
    var _ = focusBox();
  }

  /** One that is showing may hold a pasted key, or a download. */
  private void showWelcome() {
    if (column.getChildren().stream().noneMatch(Welcome.class::isInstance)) {
      fillWith(screens.welcome(this::settingsChanged));
    }
  }

  private void showPage(Page next, Shown shown) {
    page = next;
    fillWith(next.content());
    shown.turn().ifPresent(_ -> next.addTools(tools.get()));
    placeInspector(next);
  }

  /** The composer stays if the page has it, since putting it back would style all of it anew. */
  private void fillWith(Node content) {
    VBox.setVgrow(content, Priority.ALWAYS);
    boolean keepsComposer =
        content instanceof StartPage
            || (model.shown().get() instanceof Shown.Run run && run.latest().isPresent());
    column.getChildren().removeIf(child -> !(keepsComposer && child.equals(composer)));
    column.getChildren().addFirst(content);
  }

  private void placeInspector(Page of) {
    setRight(of.inspector());
    placement =
        Subscription.combine(
            widthProperty()
                .subscribe(
                    width ->
                        of.inspector()
                            .setPrefWidth(
                                Math.clamp(Math.rint(width.doubleValue() * 0.31), 308, 460))),
            widthProperty()
                .map(
                    width ->
                        width.doubleValue() == 0 || width.doubleValue() >= NARROWEST_WITH_INSPECTOR)
                .flatMap(fits -> of.wantsInspector().map(wanted -> wanted && fits))
                .subscribe(open -> of.inspectorOpen().set(open)),
            of.inspectorOpen().subscribe(open -> Views.show(of.inspector(), open)));
  }
}
