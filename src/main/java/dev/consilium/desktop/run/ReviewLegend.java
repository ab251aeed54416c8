package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.ReviewMark;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;

/** Counts each kind of arrow that there is. Choosing one shows only that kind. */
final class ReviewLegend extends FlowPane {
  private final Map<ReviewMark, ToggleButton> entries = new EnumMap<>(ReviewMark.class);
  private final ToggleGroup kinds = new ToggleGroup();

  ReviewLegend(Consumer<@Nullable ReviewMark> onChosen) {
    setId("reviewLegend");
    getStyleClass().add("review-legend");
    setMinHeight(USE_PREF_SIZE);
    kinds
        .selectedToggleProperty()
        .subscribe(
            (_, kind) -> onChosen.accept(kind == null ? null : (ReviewMark) kind.getUserData()));
  }

  void show(Reviews reviews) {
    List<ToggleButton> present = new ArrayList<>();
    for (ReviewMark mark : Reviews.ORDER) {
      if (reviews.count(mark) > 0) {
        present.add(entries.computeIfAbsent(mark, this::entry));
        present.getLast().setText(reviews.tally(mark));
      }
    }
    if (!getChildren().equals(present)) {
      // Those that stay keep the focus.
      getChildren().retainAll(present);
      present.stream()
          .filter(entry -> entry.getParent() == null)
          .forEach(entry -> getChildren().add(present.indexOf(entry), entry));
      if (present.stream().noneMatch(ToggleButton::isSelected)) {
        kinds.selectToggle(null);
      }
    }
  }

  private ToggleButton entry(ReviewMark mark) {
    ArrowLayer sample = new ArrowLayer(mark);
    sample.draw(List.of(Arrow.between(Point2D.ZERO, new Point2D(24, 0), 0, 0)), 0);
    ToggleButton entry = Views.styled(new ToggleButton("", sample), "option");
    entry.setId("legend-" + Words.lower(mark));
    entry.setUserData(mark);
    entry.setToggleGroup(kinds);
    Views.flag(entry, "open", mark.isOpen());
    Views.hint(
        entry, () -> mark.isOpen() ? Messages.get("graph.onlyOpen") : Messages.get("graph.only"));
    return entry;
  }
}
