package dev.consilium.desktop.shell;

import java.util.function.DoubleConsumer;
import javafx.scene.layout.Region;

/**
 * Draws the whole window larger or smaller, for eyes and for screens whose scale was misdetected.
 */
final class Zoom extends Region {
  private static final double STEP = 0.1;

  private final Region content;
  private final javafx.scene.transform.Scale scale = new javafx.scene.transform.Scale();
  private final DoubleConsumer onChange;

  Zoom(Region content, double initial, DoubleConsumer onChange) {
    this.content = content;
    this.onChange = onChange;
    content.getTransforms().add(scale);
    getChildren().add(content);
    set(initial);
  }

  void step(int steps) {
    set(steps == 0 ? 1 : scale.getX() + steps * STEP);
    onChange.accept(scale.getX());
  }

  private void set(double factor) {
    double bounded = Math.clamp(Math.rint(factor * 10) / 10, 0.7, 2);
    scale.setX(bounded);
    scale.setY(bounded);
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    content.resizeRelocate(
        0, 0, Math.ceil(getWidth() / scale.getX()), Math.ceil(getHeight() / scale.getY()));
  }
}
