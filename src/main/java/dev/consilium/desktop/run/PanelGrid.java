package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.seats.Seat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Shares its area among the experts' panels, with no empty cell; or gives it all to one. */
final class PanelGrid extends Region {
  private static final double GAP = 10;
  private static final double NARROWEST = 220;
  private static final double SHORTEST = 190;

  private final List<LazyView<ExpertPanel>> panels = new ArrayList<>();
  private @Nullable LazyView<ExpertPanel> maximised;

  PanelGrid(List<Seat> seats, List<LazyView<MarkdownView>> texts) {
    for (Seat seat : seats) {
      int index = panels.size();
      panels.add(
          new LazyView<>(
              () ->
                  new ExpertPanel(texts.get(index).make(), seat, () -> toggle(panels.get(index)))));
    }
    getChildren().addAll(panels);
    getStyleClass().add("panel-grid");
  }

  List<LazyView<ExpertPanel>> panels() {
    return panels;
  }

  private void toggle(LazyView<ExpertPanel> panel) {
    maximise(panel.equals(maximised) ? null : panel);
  }

  void maximise(@Nullable LazyView<ExpertPanel> panel) {
    Optional.ofNullable(maximised).ifPresent(before -> before.make().setMaximised(false));
    Optional.ofNullable(panel).ifPresent(now -> now.make().setMaximised(true));
    maximised = panel;
    for (LazyView<ExpertPanel> each : panels) {
      each.setVisible(maximised == null || each.equals(maximised));
    }
    requestLayout();
  }

  private List<LazyView<ExpertPanel>> shown() {
    return maximised == null ? panels : List.of(maximised);
  }

  private int rows(double width) {
    int fit =
        Math.max(
            1,
            (int) ((width - snappedLeftInset() - snappedRightInset() + GAP) / (NARROWEST + GAP)));
    int count = shown().size();
    return Math.ceilDiv(count, count > 4 ? Math.min(fit, Math.ceilDiv(count, 2)) : fit);
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected double computeMinHeight(double width) {
    return rows(width < 0 ? getWidth() : width) * (SHORTEST + GAP)
        + snappedTopInset()
        + snappedBottomInset();
  }

  @Override
  protected double computePrefHeight(double width) {
    return computeMinHeight(width);
  }

  @Override
  protected double computePrefWidth(double height) {
    return NARROWEST;
  }

  @Override
  protected void layoutChildren() {
    List<LazyView<ExpertPanel>> shown = shown();
    int rows = rows(getWidth());
    double across = getWidth() - snappedLeftInset() - snappedRightInset() + GAP;
    double down = (getHeight() - snappedTopInset() - snappedBottomInset() + GAP) / rows;
    for (int row = 0, next = 0; row < rows; row++) {
      int columns = Math.ceilDiv(shown.size() - next, rows - row);
      for (int column = 0; column < columns; column++) {
        shown
            .get(next++)
            .resizeRelocate(
                snapPositionX(snappedLeftInset() + column * across / columns),
                snapPositionY(snappedTopInset() + row * down),
                Math.floor(across / columns - GAP),
                Math.floor(down - GAP));
      }
    }
  }
}
