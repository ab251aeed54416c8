package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Score;
import java.math.BigDecimal;
import javafx.scene.layout.Region;

/** A round's score as a bar, with a tick at the threshold. */
final class ApprovalBar extends Region {
  private final Region track = Views.styled(new Region(), "approval-track");
  private final Region fill = Views.styled(new Region(), "approval-fill");
  private final Region tick = Views.styled(new Region(), "approval-tick");
  private final BigDecimal threshold;
  private double mean;

  ApprovalBar(BigDecimal threshold) {
    this.threshold = threshold;
    getChildren().addAll(track, fill, tick);
    setMinHeight(12);
    setPrefSize(40, 12);
  }

  void show(Score score) {
    Views.flag(fill, "reached", score.reaches(threshold));
    if (mean != score.mean()) {
      mean = score.mean();
      requestLayout();
    }
  }

  @Override
  protected void layoutChildren() {
    double middle = Math.rint(getHeight() / 2);
    track.resizeRelocate(0, middle - 3, getWidth(), 6);
    fill.resizeRelocate(0, middle - 3, Math.rint(getWidth() * mean), 6);
    tick.resizeRelocate(Math.rint((getWidth() - 2) * threshold.doubleValue()), middle - 6, 2, 12);
  }
}
