package dev.consilium.desktop.run;

import static java.util.Comparator.comparingDouble;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.Reviews.Review;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/**
 * The experts on a ring, with an arrow for each review. In a crowd each expert wears the reviews
 * that it got as a ring, and only those that need attention are arrows until the user asks for
 * others.
 */
final class ReviewGraph extends Pane {
  private static final double WITHIN_REACH = 7;
  private static final double RING = 15;

  private final Map<ReviewMark, ArrowLayer> layers = new EnumMap<>(ReviewMark.class);
  private final SVGPath web = Views.styled(new SVGPath(), "graph-web");
  private final ArrowLayer highlight = Views.styled(new ArrowLayer(ReviewMark.WAITING), "pointed");

  /** Unseen and wide, so that the tooltip comes wherever a click would open the review. */
  private final SVGPath target = Views.styled(new SVGPath(), "edge-target");

  private final Consumer<CallKey> onOpen;
  private final SeatRing seats;
  private final int count;
  private final boolean crowded;
  private PanelState run;
  private Reviews reviews = Reviews.NONE;
  private List<Review> drawn = List.of();
  private @Nullable ReviewMark kind;
  private @Nullable CallKey pointed;
  private Dimension2D drawnFor = new Dimension2D(0, 0);

  ReviewGraph(PanelState run, boolean crowded, Consumer<CallKey> onOpen) {
    this.run = run;
    this.crowded = crowded;
    this.onOpen = onOpen;
    count = run.spec().seats().size();
    seats = new SeatRing(run.spec().seats(), crowded ? RING + 2 : 16, this::describe, this::draw);
    setId("reviewGraph");
    getStyleClass().add("review-graph");
    Views.flag(this, "crowded", crowded);
    setMinHeight(USE_PREF_SIZE);
    setPrefSize(200, count == 2 ? 68 : crowded ? 176 : 156);
    Group arrows = new Group(web);
    for (ReviewMark mark : Reviews.ORDER.reversed()) {
      arrows.getChildren().add(layers.computeIfAbsent(mark, ArrowLayer::new));
    }
    // Unmanaged, so that drawing lays nothing out.
    Stream.of(arrows, highlight).forEach(group -> group.setManaged(false));
    arrows.setMouseTransparent(true);
    highlight.getChildren().add(target);
    getChildren().addAll(arrows, highlight, seats);
    Views.hint(
        highlight, () -> pointedReview().map(review -> review.describe(this.run)).orElse(""));
    listen();
  }

  private void listen() {
    setOnMouseMoved(move -> point(nearest(move)));
    setOnMouseExited(_ -> point(Optional.empty()));
    setOnMouseClicked(
        click -> nearest(click).map(Review::call).ifPresentOrElse(onOpen, seats::clearSelection));
    setFocusTraversable(true);
    focusedProperty().subscribe((_, _) -> point(Optional.empty()));
    setOnKeyPressed(
        key -> {
          if (isFocused() && !key.isShortcutDown() && press(key.getCode())) {
            key.consume();
          }
        });
  }

  private boolean press(KeyCode key) {
    if (key == KeyCode.ENTER || key == KeyCode.SPACE) {
      pointedReview().map(Review::call).ifPresent(onOpen);
      return true;
    }
    if (key != KeyCode.LEFT && key != KeyCode.RIGHT) {
      return false;
    }
    List<Review> among = drawn.isEmpty() ? reviews.all() : drawn;
    List<Review> order = key == KeyCode.RIGHT ? among : among.reversed();
    point(
        Optional.of(
            order.get((pointedReview().map(order::indexOf).orElse(-1) + 1) % order.size())));
    return true;
  }

  void show(PanelState now, Round round, Reviews latest) {
    run = now;
    seats.show(round);
    if (!latest.equals(reviews)) {
      reviews = latest;
      draw();
    }
  }

  /** Shows only the arrows of one kind, or with null the usual ones. */
  void showOnly(@Nullable ReviewMark mark) {
    kind = mark;
    draw();
  }

  void animate() {
    if (!crowded && drawn.stream().anyMatch(review -> review.mark() == ReviewMark.RUNNING)) {
      layers.computeIfAbsent(ReviewMark.RUNNING, ArrowLayer::new).march();
    }
  }

  private String describe(Seat seat) {
    return Messages.get(
        "graph.seat",
        seat.expert().label(),
        reviews.only(review -> review.call().target().equals(seat.letter())).summary(),
        reviews.only(review -> review.call().speaker().equals(seat.letter())).summary());
  }

  private void draw() {
    if (getWidth() == 0) {
      return;
    }
    Optional<String> seat = seats.singledOut();
    drawn =
        (seat.isEmpty() && kind == null ? reviews.legible() : reviews)
            .only(
                review ->
                    seat.map(review::involves).orElse(true)
                        && (kind == null || review.mark() == kind))
            .all();
    Map<ReviewMark, Outline> rings = crowded ? rings() : Map.of();
    layers.forEach(
        (mark, layer) -> {
          layer.draw(
              drawn.stream().filter(review -> review.mark() == mark).map(this::arrow).toList(),
              signAt());
          layer.drawRings(rings.getOrDefault(mark, new Outline()));
        });
    web.setVisible(seat.isEmpty());
    point(pointedReview());
  }

  /** A piece for each review that an expert got, the most pressing first. */
  private Map<ReviewMark, Outline> rings() {
    Map<ReviewMark, Outline> rings = new EnumMap<>(ReviewMark.class);
    Map<String, Integer> placed = new HashMap<>();
    for (ReviewMark mark : Reviews.ORDER) {
      for (Review review : reviews.only(each -> each.mark() == mark).all()) {
        String seat = review.call().target();
        double end = placed.merge(seat, 1, Integer::sum) / (count - 1.0);
        rings
            .computeIfAbsent(mark, _ -> new Outline())
            .arc(seats.centre(seat), RING, end - 1 / (count - 1.0) + 0.012, end - 0.012);
      }
    }
    return rings;
  }

  /** Off the middle where diagonals cross there. */
  private double signAt() {
    return count < 4 ? 0.5 : 0.66;
  }

  private Arrow arrow(Review review) {
    return Arrow.between(
        seats.centre(review.call().speaker()),
        seats.centre(review.call().target()),
        19,
        count == 2 ? 34 : 15);
  }

  private Optional<Review> nearest(MouseEvent mouse) {
    Point2D at = new Point2D(mouse.getX(), mouse.getY());
    return drawn.stream()
        .filter(review -> arrow(review).distance(at) <= WITHIN_REACH)
        .min(comparingDouble(review -> arrow(review).distance(at)))
        .filter(_ -> !seats.isHover());
  }

  private Optional<Review> pointedReview() {
    return reviews.all().stream().filter(review -> review.call().equals(pointed)).findFirst();
  }

  private void point(Optional<Review> review) {
    pointed = review.map(Review::call).orElse(null);
    review.map(Review::mark).ifPresent(highlight::become);
    highlight.draw(review.stream().map(this::arrow).toList(), signAt());
    Outline reach = new Outline();
    review.map(this::arrow).ifPresent(arrow -> arrow.addLine(reach));
    reach.drawIn(target);
    Views.flag(this, "pointing", review.isPresent());
    setAccessibleText(
        review
            .map(each -> each.describe(run))
            .orElseGet(() -> Messages.get("graph.summary", reviews.summary())));
  }

  @Override
  protected void layoutChildren() {
    Dimension2D size = new Dimension2D(getWidth(), getHeight());
    if (!size.equals(drawnFor)) {
      drawnFor = size;
      seats.resize(getWidth(), getHeight());
      Outline pairs = new Outline();
      for (Review review : crowded ? reviews.all() : List.<Review>of()) {
        if (review.call().speaker().compareTo(review.call().target()) < 0) {
          Arrow straight =
              Arrow.between(
                  seats.centre(review.call().speaker()),
                  seats.centre(review.call().target()),
                  19,
                  0);
          pairs.line(straight.tail(), straight.tip());
        }
      }
      pairs.drawIn(web);
      draw();
    }
  }
}
