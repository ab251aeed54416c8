package dev.consilium.desktop.run;

import javafx.geometry.Point2D;

/** What says by its shape what a colour says, in the graph and the heatmaps alike. */
enum Sign {
  NONE,
  TICK(-1, 0.1, -0.3, 0.75, -0.3, 0.75, 1, -0.7),
  DASH(-0.8, 0, 0.8, 0),
  TRIANGLE(0, -1, 1, 0.7, 1, 0.7, -1, 0.7, -1, 0.7, 0, -1),
  CROSS(-0.8, -0.8, 0.8, 0.8, -0.8, 0.8, 0.8, -0.8),
  SLASH(-0.7, 0.8, 0.7, -0.8),
  DOTS(-1, 0, -0.95, 0, 0, 0, 0.05, 0, 1, 0, 1.05, 0);

  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final double[] strokes;

  /** Each stroke is two points, within 1 of the centre. */
  Sign(double... strokes) {
    this.strokes = strokes;
  }

  Outline addTo(Outline outline, Point2D centre, double reach) {
    for (int i = 0; i < strokes.length; i += 4) {
      outline.line(
          centre.add(strokes[i] * reach, strokes[i + 1] * reach),
          centre.add(strokes[i + 2] * reach, strokes[i + 3] * reach));
    }
    return outline;
  }
}
