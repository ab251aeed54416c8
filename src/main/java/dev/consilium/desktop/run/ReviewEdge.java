package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.QuadCurve;
import org.jspecify.annotations.Nullable;

/** An arrow from a reviewer to the solution that it reviews. */
final class ReviewEdge extends Group {

  private final QuadCurve curve = Views.styled(new QuadCurve(), "edge-line");
  private final QuadCurve target = Views.styled(new QuadCurve(), "edge-target");
  private final Polygon head = Views.styled(new Polygon(), "edge-head");
  private final String reviewer;
  private final String solution;
  private @Nullable CallKey review;
  private @Nullable ReviewMark state;

  ReviewEdge(String reviewer, String solution, Consumer<CallKey> onOpen) {
    this.reviewer = reviewer;
    this.solution = solution;
    getChildren().addAll(target, curve, head);
    getStyleClass().add("edge");
    setId("review-" + reviewer + solution);
    setManaged(false);
    setOnMouseClicked(
        click -> {
          Optional.ofNullable(review).ifPresent(onOpen);
          click.consume();
        });
  }

  String reviewer() {
    return reviewer;
  }

  String solution() {
    return solution;
  }

  ReviewMark show(RunSnapshot snapshot, Round round) {
    PanelState run = snapshot.run();
    CallKey call = ReviewMark.call(run, round, reviewer, solution);
    review = call;
    ReviewMark now = snapshot.isActive(call) ? ReviewMark.RUNNING : ReviewMark.of(run, round, call);
    if (now != state) {
      state = now;
      Views.state(this, now);
      setAccessibleText(OutcomeText.describe(run.spec(), call) + ": " + Words.lower(now));
    }
    if (now == ReviewMark.RUNNING) {
      curve.setStrokeDashOffset(-(double) (System.nanoTime() / 40_000_000 % 1000));
    }
    return now;
  }

  /** Bends to its right, so that the two reviews between a pair stay apart. */
  void place(Point2D from, Point2D to, double clearance, double bend, double headSize) {
    Point2D along = to.subtract(from);
    Point2D control =
        from.midpoint(to).add(new Point2D(-along.getY(), along.getX()).multiply(bend));
    Point2D start = from.add(control.subtract(from).normalize().multiply(clearance));
    Point2D back = control.subtract(to).normalize();
    Point2D tip = to.add(back.multiply(clearance));
    Point2D base = tip.add(back.multiply(headSize));
    for (QuadCurve each : List.of(curve, target)) {
      each.setStartX(start.getX());
      each.setStartY(start.getY());
      each.setControlX(control.getX());
      each.setControlY(control.getY());
      each.setEndX(base.getX());
      each.setEndY(base.getY());
    }
    Point2D wing = new Point2D(-back.getY(), back.getX()).multiply(headSize / 2);
    Point2D left = base.add(wing);
    Point2D right = base.subtract(wing);
    head.getPoints()
        .setAll(tip.getX(), tip.getY(), left.getX(), left.getY(), right.getX(), right.getY());
  }
}
