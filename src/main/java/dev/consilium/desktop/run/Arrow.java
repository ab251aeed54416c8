package dev.consilium.desktop.run;

import java.util.stream.IntStream;
import javafx.geometry.Point2D;

/** The course of one arrow, from its tail to the tip of its head. */
record Arrow(Point2D tail, Point2D control, Point2D tip) {
  private static final double HEAD = 7;
  private static final double PIXELS_BETWEEN_SAMPLES = 3;

  /** Bends to its right, so that the two arrows between a pair stay apart. */
  static Arrow between(Point2D from, Point2D to, double clearance, double bend) {
    Point2D control = from.midpoint(to).add(rightOf(to.subtract(from).normalize()).multiply(bend));
    return new Arrow(towards(from, control, clearance), control, towards(to, control, clearance));
  }

  Point2D at(double part) {
    return tail.interpolate(control, part).interpolate(control.interpolate(tip, part), part);
  }

  double length() {
    return tail.distance(tip);
  }

  double distance(Point2D point) {
    int samples = 1 + (int) (length() / PIXELS_BETWEEN_SAMPLES);
    return IntStream.rangeClosed(0, samples)
        .mapToDouble(i -> at((double) i / samples).distance(point))
        .min()
        .orElseThrow();
  }

  void addLine(Outline lines) {
    lines.curve(tail, control, towards(tip, control, HEAD - 1));
  }

  void addHead(Outline heads) {
    Point2D base = towards(tip, control, HEAD);
    Point2D wing = rightOf(tip.subtract(base)).multiply(0.45);
    heads.polygon(tip, base.add(wing), base.subtract(wing));
  }

  private static Point2D towards(Point2D from, Point2D to, double distance) {
    return from.add(to.subtract(from).normalize().multiply(distance));
  }

  private static Point2D rightOf(Point2D direction) {
    return new Point2D(-direction.getY(), direction.getX());
  }
}
