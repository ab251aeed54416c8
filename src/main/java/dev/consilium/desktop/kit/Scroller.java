package dev.consilium.desktop.kit;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * One scrolling column of readable width. The reader's place is a node and not a distance, so what
 * grows or is built above it moves nothing. It fills the {@link Slot}s that come near.
 */
public final class Scroller extends Region {
  private static final double WIDEST = 740;
  private static final double MARGIN = 24;
  private static final double LINE = 40;

  /** Slots further away than this many viewports are emptied. */
  private static final int KEPT = 6;

  private final VBox column = Views.styled(new VBox(), "column");
  private final ScrollBar bar = new ScrollBar();
  private final DoubleProperty offset = new SimpleDoubleProperty();
  private final Rows rows = new Rows(column);
  private @Nullable Node anchor;

  /** How deep in the anchor the reader is, once a change of width has moved its words. */
  private @Nullable DoubleSupplier words;

  private double lead;
  private boolean leavesRoom;
  private boolean tending;
  private Runnable afterLayout = () -> {};
  private Runnable onScrolled = () -> {};

  public Scroller() {
    getStyleClass().add("scroller");
    getChildren().addAll(column, bar);
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    setMinSize(0, 0);
    setPrefSize(0, 0);
    column.translateYProperty().bind(offset.negate());
    bar.setOrientation(Orientation.VERTICAL);
    bar.setUnitIncrement(LINE);
    bar.valueProperty().subscribe((_, value) -> dragged(value.doubleValue()));
    // Filters, because a text area consumes what it is sent.
    addEventFilter(ScrollEvent.SCROLL, this::wheeled);
    addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> holdPlace());
    column.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::selectBeyondEdge);
    sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(this::followFocus);
  }

  /** The one that {@code node} is in, if any. */
  public static Optional<Scroller> around(Node node) {
    return Views.upFrom(node)
        .skip(1)
        .filter(Scroller.class::isInstance)
        .map(Scroller.class::cast)
        .findFirst();
  }

  public List<Node> rows() {
    return column.getChildren();
  }

  /** Hears when the user scrolls. */
  public void onScrolled(Runnable listener) {
    onScrolled = listener;
  }

  /** Brings the top of {@code node} to {@code gap} under the edge, as far as there is text for. */
  public void reveal(Node node, double gap) {
    anchor = node;
    words = null;
    lead = gap;
    leavesRoom = false;
    requestLayout();
  }

  /** As {@link #reveal}, with room left under it for what is still to be written. */
  public void begin(Node node, double gap) {
    reveal(node, gap);
    leavesRoom = true;
  }

  /** Scrolls no further than it takes to show a part of {@code node}, or the start of that part. */
  public void bring(Node node, Supplier<Bounds> part) {
    afterLayout =
        () -> {
          double top = rows.top(node) + part.get().getMinY() - MARGIN - offset.get();
          double beyond = top + part.get().getHeight() + 2 * MARGIN - getHeight();
          scrollBy(Math.min(top, Math.max(0, beyond)));
          // A text above it may still be growing, and must not push it out of view again.
          holdAt(node);
        };
    requestLayout();
  }

  /** How much of the height of {@code node} is in view. */
  public double inView(Node node) {
    double top = rows.top(node) - offset.get();
    double bottom = top + node.getLayoutBounds().getHeight();
    return Math.max(0, Math.min(bottom, getHeight()) - Math.max(top, 0));
  }

  public void scrollBy(double distance) {
    move(Math.clamp(offset.get() + distance, 0, Math.max(end(), offset.get())));
    holdPlace();
    onScrolled.run();
  }

  public void page(boolean down) {
    scrollBy(getHeight() * (down ? 0.9 : -0.9));
  }

  private void holdPlace() {
    holdAt(rows.at(offset.get(), offset.get() + getHeight()));
  }

  private void holdAt(Node row) {
    anchor = row;
    words = null;
    lead = rows.top(row) - offset.get();
    leavesRoom = offset.get() > end();
  }

  private double end() {
    return Math.max(0, column.getHeight() - getHeight());
  }

  private void move(double to) {
    offset.set(snapPositionY(to));
    double most = Math.max(end(), offset.get());
    bar.setMax(most);
    bar.setValue(offset.get());
    bar.setVisible(most > 0);
    bar.setVisibleAmount(most * getHeight() / (most + getHeight()));
    bar.setBlockIncrement(getHeight() * 0.9);
    tendSoon();
  }

  /** One slot at a time, so that the window can draw in between. */
  private void tendSoon() {
    if (!tending) {
      tending = true;
      Platform.runLater(
          () -> {
            tending = false;
            double middle = offset.get() + getHeight() / 2;
            rows.beyond(middle, KEPT * getHeight()).forEach(Slot::empty);
            if (getScene() != null) {
              rows.nearestUnasked(middle, getHeight()).ifPresent(Slot::ask);
            }
          });
    }
  }

  @Override
  protected void layoutChildren() {
    double width = Math.floor(Math.clamp(getWidth() - 2 * MARGIN, 0, WIDEST));
    if (words == null
        && width != column.getWidth()
        && lead < 0
        && anchor instanceof Wrapping text) {
      words = text.wordsAt(-lead);
    }
    column.resizeRelocate(
        snapPositionX((getWidth() - width) / 2), 0, width, snapSizeY(column.prefHeight(width)));
    column.layout();
    if (words != null) {
      lead = -words.getAsDouble();
    }
    double thickness = bar.prefWidth(-1);
    bar.resizeRelocate(getWidth() - thickness - 2, 2, thickness, getHeight() - 4);
    Node place = anchor;
    boolean isKept = place != null && rows.holds(place);
    double wanted = Math.max(0, place != null && isKept ? rows.top(place) - lead : offset.get());
    move(isKept && leavesRoom ? wanted : Math.min(wanted, end()));
    if (!isKept) {
      holdPlace();
    }
    Runnable due = afterLayout;
    afterLayout = () -> {};
    due.run();
  }

  private void dragged(double value) {
    if (value != offset.get()) {
      scrollBy(value - offset.get());
    }
  }

  private void wheeled(ScrollEvent wheel) {
    scrollBy(-wheel.getDeltaY());
    wheel.consume();
  }

  private void onKey(KeyEvent key) {
    if (key.isShiftDown() || key.getTarget() instanceof TextInputControl) {
      return;
    }
    double distance =
        switch (key.getCode()) {
          case DOWN -> LINE;
          case UP -> -LINE;
          case PAGE_DOWN -> getHeight() * 0.9;
          case PAGE_UP -> -getHeight() * 0.9;
          case SPACE -> key.getTarget() instanceof ButtonBase ? 0 : getHeight() * 0.9;
          case HOME -> -column.getHeight();
          case END -> column.getHeight();
          default -> 0;
        };
    if (distance != 0) {
      scrollBy(distance);
      key.consume();
    }
  }

  private void selectBeyondEdge(MouseEvent drag) {
    double y = sceneToLocal(drag.getSceneX(), drag.getSceneY()).getY();
    scrollBy((y - Math.clamp(y, 0, getHeight())) / 2);
  }

  private void followFocus(@Nullable Node owner) {
    if (owner != null
        && rows.holds(owner)
        && (owner instanceof Control || inView(owner) == 0)
        && (owner.isFocusVisible() || owner instanceof TextInputControl)) {
      bring(owner, owner::getLayoutBounds);
    }
  }
}
