package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.report.ReviewMark;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.SVGPath;

/** Every arrow of one kind, in five nodes however many there are. */
final class ArrowLayer extends Group {
  private static final double BADGE = 6;

  private final SVGPath lines = Views.styled(new SVGPath(), "edge-line");
  private final SVGPath heads = Views.styled(new SVGPath(), "edge-head");
  private final SVGPath badges = Views.styled(new SVGPath(), "edge-badge");
  private final SVGPath signs = Views.styled(new SVGPath(), "edge-sign");
  private final SVGPath rings = Views.styled(new SVGPath(), "edge-ring");
  private Sign sign = Sign.NONE;

  ArrowLayer(ReviewMark mark) {
    getStyleClass().add("edge");
    getChildren().addAll(rings, lines, heads, badges, signs);
    become(mark);
  }

  void become(ReviewMark mark) {
    Views.state(this, mark);
    sign = signOf(mark);
  }

  static Sign signOf(ReviewMark mark) {
    return switch (mark) {
      case WAITING, RUNNING, CLEAN -> Sign.NONE;
      case SETTLED -> Sign.TICK;
      case MINOR -> Sign.DASH;
      case MAJOR -> Sign.TRIANGLE;
      case BLOCKING -> Sign.CROSS;
      case FAILED -> Sign.SLASH;
    };
  }

  /** {@code signAt} is how far along each arrow its sign stands, from 0 to 1. */
  void draw(List<Arrow> arrows, double signAt) {
    Outline line = new Outline();
    Outline head = new Outline();
    Outline badge = new Outline();
    Outline inside = new Outline();
    for (Arrow arrow : arrows) {
      arrow.addLine(line);
      arrow.addHead(head);
      if (sign != Sign.NONE) {
        // On a short arrow it keeps clear of the head.
        Point2D at = arrow.at(arrow.length() < 50 ? 0.36 : signAt);
        badge.circle(at, BADGE);
        sign.addTo(inside, at, BADGE / 2);
      }
    }
    line.drawIn(lines);
    head.drawIn(heads);
    badge.drawIn(badges);
    inside.drawIn(signs);
  }

  void drawRings(Outline pieces) {
    pieces.drawIn(rings);
  }

  /** Moves the dashes towards the heads. */
  void march() {
    lines.setStrokeDashOffset(-(double) (System.nanoTime() / 40_000_000 % 1000));
  }
}
