package dev.consilium.desktop.shell;

import dev.consilium.desktop.attach.AttachmentTray;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.room.RoomView;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.experts.ExpertCatalog;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * The middle and right of the window: the page in view, its inspector, and the composer under it.
 */
final class Workspace extends BorderPane {
  /** Below this the inspector would leave the page too little, as it can when zoomed in. */
  private static final double NARROWEST_WITH_INSPECTOR = 760;

  private final VBox column = Views.styled(new VBox(), "main-column");
  private final WorkspaceViewModel model;
  private final Screens screens;
  private final Overlays overlays;
  private final Function<Shown.Turn, Node> tools;
  private final Composer composer;
  private @Nullable Page page;
  private boolean inspectorToggled;

  Workspace(
      WorkspaceViewModel model,
      Screens screens,
      Overlays overlays,
      Function<Shown.Turn, Node> tools) {
    this.model = model;
    this.screens = screens;
    this.overlays = overlays;
    this.tools = tools;
    composer = screens.composer();
    column.setMinSize(0, 0);
    setMinSize(0, 0);
    setCenter(column);
    widthProperty().subscribe(this::fitInspector);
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

  void toggleInspector() {
    inspectorToggled = !inspectorToggled;
    fitInspector();
  }

  void show() {
    setRight(null);
    page().ifPresent(Page::dispose);
    page = null;
    switch (model.shown().get()) {
      case Shown.Start start when start.hasProvider() -> showStart();
      case Shown.Start _ -> showWelcome();
      case Shown.DecisionList _ -> fillWith(screens.decisions());
      case Shown.Room room -> showPage(screens.room(room), room);
      case Shown.Run run -> {
        showPage(screens.run(run), run);
        run.latest()
            .ifPresent(
                latest -> {
                  composer.follow(model.sessionId(), latest);
                  column.getChildren().add(composer);
                });
      }
    }
  }

  private void showStart() {
    screens.leaveWelcome();
    composer.begin();
    column.getChildren().setAll(new StartPage(ExpertCatalog.builtIn(), composer), composer);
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
    shown.turn().map(tools).ifPresent(next::addTools);
    setRight(next.inspector());
    fitInspector();
  }

  private void fillWith(Node content) {
    VBox.setVgrow(content, Priority.ALWAYS);
    column.getChildren().setAll(content);
  }

  private void fitInspector() {
    if (page != null) {
      page.inspector().setPrefWidth(Math.clamp(Math.rint(getWidth() * 0.25), 308, 420));
      boolean fits = getWidth() == 0 || getWidth() >= NARROWEST_WITH_INSPECTOR;
      Views.show(page.inspector(), fits != inspectorToggled);
    }
  }
}
