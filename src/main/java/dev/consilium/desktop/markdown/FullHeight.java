package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Pacer;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/**
 * Holds an area at the height of its text, for a page that scrolls as a whole. The area itself is
 * taller, and clipped, so that it never has anything to scroll.
 */
final class FullHeight extends Region {
  /** What is built at once of a text that the user asked for. */
  private static final double SCREENFUL = 700;

  /** The rest is built this much at a time, so that no pulse takes long. */
  private static final double STEP = 120;

  /** A text that passes its limit by less than this is not worth cutting. */
  private static final double SLACK = 40;

  private final MarkdownArea area;
  private final Rectangle clip = new Rectangle();
  private final Pacer.Job growth = this::grow;
  private double reach = SCREENFUL;
  private boolean hasMore;
  private boolean keepsRoom;
  private double most = Double.MAX_VALUE;
  private final BooleanProperty cut = new SimpleBooleanProperty();

  FullHeight(MarkdownArea area) {
    this.area = area;
    area.setManaged(false);
    getChildren().add(area);
    setClip(clip);
    setMinSize(0, USE_PREF_SIZE);
    area.totalHeightEstimateProperty().addListener((_, _, _) -> measureSoon());
  }

  private void measureSoon() {
    Platform.runLater(this::requestLayout);
  }

  /** Call when the text has changed. */
  void changed() {
    area.showParagraphAtTop(0);
    build();
  }

  private void build() {
    requestLayout();
    if (getScene() != null) {
      // Builds the new lines now, so that they count against the pulse's budget.
      double _ = computePrefHeight(getWidth());
    }
  }

  /**
   * Builds what comes next from its top, a step at a time. What stands under it stays out of view.
   */
  void unroll() {
    reach = STEP;
    keepsRoom = !area.lines().isEmpty();
  }

  private Pacer.Left grow() {
    if (hasMore && getScene() != null) {
      reach = Math.max(reach, area.builtHeight() + STEP);
      build();
    }
    return Pacer.Left.NOTHING;
  }

  void limit(double height) {
    most = height;
    requestLayout();
  }

  ObservableValue<Boolean> cut() {
    return cut;
  }

  /** Builds all of the text at the next layout, so that any place in it can be shown. */
  void complete() {
    reach = Math.max(reach, area.getLength() * 40.0);
    requestLayout();
  }

  /** The place is a share of one line's height, since each line wraps by itself. */
  DoubleSupplier wordsAt(double depth) {
    List<Bounds> before = area.builtLines();
    int line = (int) before.stream().filter(box -> box.getMaxY() <= depth).count();
    if (line >= Math.min(before.size(), area.lines().size())) {
      return () -> depth;
    }
    double share = (depth - before.get(line).getMinY()) / before.get(line).getHeight();
    Line words = area.lines().get(line);
    int repeats = Collections.frequency(area.lines().subList(0, line), words);
    complete();
    return () -> {
      // A table above it is drawn anew for the width, perhaps in more lines.
      int now =
          IntStream.range(0, area.lines().size())
              .filter(each -> area.lines().get(each).equals(words))
              .skip(repeats)
              .findFirst()
              .orElse(line);
      return area.builtLines().stream()
          .skip(now)
          .findFirst()
          .map(box -> box.getMinY() + share * box.getHeight())
          .orElse(depth);
    };
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefHeight(double width) {
    double across = Math.floor(width < 0 ? getWidth() : width);
    if (across <= 0 || area.lines().isEmpty()) {
      return 0;
    }
    area.resize(across, Math.min(reach, most + SLACK + 1));
    area.layout();
    double height = area.builtHeight();
    hasMore = height >= area.getHeight() && height <= most + SLACK;
    keepsRoom &= hasMore;
    if (hasMore) {
      Pacer.add(growth);
    }
    if (keepsRoom) {
      return Math.max(height, SCREENFUL);
    }
    return height > most + SLACK ? most : height;
  }

  @Override
  protected void layoutChildren() {
    double _ = computePrefHeight(getWidth());
    clip.setWidth(getWidth());
    clip.setHeight(getHeight());
    boolean isCut = area.builtHeight() > most + SLACK;
    if (isCut != cut.get()) {
      Platform.runLater(() -> cut.set(isCut));
    }
  }
}
