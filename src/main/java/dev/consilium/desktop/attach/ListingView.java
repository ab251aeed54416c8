package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Controls;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Numbered lines of a file, opened at those that are cited. Selected lines can be copied. */
final class ListingView extends ListView<Listing.Row> {
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
  static final int LINE_HEIGHT = 21;

  private static final int LINES_ABOVE = 5;
  private static final int LONGEST_LINE = 2000;

  private int dueAtTop = -1;

  ListingView() {
    getStyleClass().addAll("plain-list", "source");
    setFixedCellSize(LINE_HEIGHT);
    setCellFactory(_ -> new LineCell());
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (COPY.match(key)) {
            Views.copy(
                String.join(
                    "\n",
                    getSelectionModel().getSelectedItems().stream()
                        .map(Listing.Row::text)
                        .toList()));
          }
        });
  }

  void show(Listing listing) {
    getItems().setAll(listing.rows());
    dueAtTop = Math.max(0, listing.start() - LINES_ABOVE);
    requestLayout();
  }

  /** A list that has not been laid out scrolls by a guess, which can miss by a page. */
  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (dueAtTop >= 0 && getHeight() > 0) {
      int top = dueAtTop;
      dueAtTop = -1;
      Platform.runLater(() -> scrollTo(top));
    }
  }

  private static final class LineCell extends ListCell<Listing.Row> {
    private final Label number = Views.label("", "line-number");

    LineCell() {
      setGraphic(number);
    }

    @Override
    protected void updateItem(Listing.@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      Views.state(this, row == null ? Listing.Kind.PLAIN : row.kind());
      number.setText(
          row == null || row.kind() == Listing.Kind.GAP ? "" : Integer.toString(row.number()));
      setText(
          row == null
              ? null
              : Controls.removed(
                  StringUtils.abbreviate(row.text().replace("\t", "    "), LONGEST_LINE)));
    }
  }
}
