package dev.consilium.desktop.run;

import javafx.geometry.Point2D;
import javafx.scene.shape.SVGPath;

/** SVG path data, so that any number of lines in one style are a single node. */
final class Outline {
  private final StringBuilder data = new StringBuilder();

  Outline line(Point2D... points) {
    for (int i = 0; i < points.length; i++) {
      data.append(i == 0 ? 'M' : 'L');
      add(points[i]);
    }
    return this;
  }

  Outline polygon(Point2D... corners) {
    line(corners).data.append('Z');
    return this;
  }

  Outline curve(Point2D start, Point2D control, Point2D end) {
    line(start).data.append('Q');
    add(control);
    add(end);
    return this;
  }

  /** Clockwise from the top, in turns. It is at most half a turn. */
  Outline arc(Point2D centre, double radius, double from, double to) {
    line(onCircle(centre, radius, from)).data.append("A" + radius + " " + radius + " 0 0 1 ");
    add(onCircle(centre, radius, to));
    return this;
  }

  Outline circle(Point2D centre, double radius) {
    return arc(centre, radius, 0, 0.5).arc(centre, radius, 0.5, 1);
  }

  private static Point2D onCircle(Point2D centre, double radius, double turns) {
    return centre.add(
        radius * Math.sin(2 * Math.PI * turns), -radius * Math.cos(2 * Math.PI * turns));
  }

  private void add(Point2D point) {
    data.append(Math.round(point.getX() * 20) / 20.0).append(' ');
    data.append(Math.round(point.getY() * 20) / 20.0).append(' ');
  }

  /** A shape that already has this outline is left alone. */
  void drawIn(SVGPath shape) {
    String content = data.toString();
    if (!content.equals(shape.getContent())) {
      shape.setContent(content);
    }
  }
}
