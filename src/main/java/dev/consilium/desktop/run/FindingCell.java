package dev.consilium.desktop.run;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.FindingsViewModel.Heading;
import dev.consilium.desktop.run.FindingsViewModel.Item;
import dev.consilium.desktop.run.FindingsViewModel.Row;
import dev.consilium.report.Points;
import dev.consilium.support.Words;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A group's heading, or a point: what, how serious, from whom to whom, and its fate. */
final class FindingCell extends ListCell<Item> {
  private static final int LONGEST_TEXT = 190;

  private final Label id = Views.tag("", "finding-id");
  private final Label parties = Views.label("", "finding-parties");
  private final Label fate = Views.tag("", "finding-fate");
  private final Label text = Views.wrapped("", "finding-text");
  private final VBox content =
      Views.styled(
          new VBox(Views.styled(new HBox(id, parties, new Spacer(), fate), "row"), text),
          "finding");
  private final Label title = Views.label("", "section-title");
  private final Label count = Views.tag("", "footnote");
  private final HBox heading = Views.styled(new HBox(title, count), "row", "finding-heading");
  private final Function<Row, String> plain;

  FindingCell(Function<Row, String> plain, Consumer<Points.Point> onOpen) {
    this.plain = plain;
    setPrefWidth(0);
    setOnMouseClicked(
        _ -> {
          if (getItem() instanceof Row row) {
            onOpen.accept(row.point());
          }
        });
  }

  /** A cell asks its graphic for a height without giving it the width to wrap at. */
  @Override
  protected double computePrefHeight(double width) {
    double across = width > 0 ? width : getListView().getWidth();
    return getItem() instanceof Row
        ? content.prefHeight(across - snappedLeftInset() - snappedRightInset())
        : heading.prefHeight(-1);
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected void updateItem(@Nullable Item item, boolean empty) {
    super.updateItem(item, empty);
    setMouseTransparent(!(item instanceof Row));
    switch (item) {
      case null -> setGraphic(null);
      case Heading group -> {
        title.setText(group.title());
        count.setText(group.count());
        setGraphic(heading);
        setAccessibleText(group.title() + ", " + group.count());
      }
      case Row row -> show(row);
    }
  }

  private void show(Row row) {
    int repeats = row.point().findings().size();
    String severity = Words.lower(row.severity());
    id.setText(repeats == 1 ? row.point().lead().id() + " " + severity : severity + " ×" + repeats);
    Views.state(id, row.severity());
    parties.setText(row.parties());
    fate.setText(row.fate());
    Views.flag(content, "settled", !row.isOpen());
    String words = plain.apply(row);
    text.setText(Words.excerpt(words, LONGEST_TEXT));
    setGraphic(content);
    setAccessibleText(String.join(", ", id.getText(), row.parties(), row.fate(), words));
  }
}
