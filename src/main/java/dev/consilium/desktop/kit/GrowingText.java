package dev.consilium.desktop.kit;

import javafx.scene.control.TextArea;

/** Makes a text area grow with its text, and lets Tab leave it. */
public final class GrowingText {
  private static final int MOST_ROWS = 9;

  private final TextArea area;
  private int fewestRows = 1;

  public GrowingText(TextArea area) {
    this.area = area;
    area.textProperty().subscribe(this::fit);
    area.widthProperty().subscribe(this::fit);
    Views.letTabLeave(area);
  }

  public void atLeast(int rows) {
    fewestRows = rows;
    fit();
  }

  private void fit() {
    int perRow = Math.max(20, (int) (area.getWidth() / 7.2));
    int rows =
        (area.getText() + " ")
            .lines()
            .limit(MOST_ROWS)
            .mapToInt(line -> 1 + line.length() / perRow)
            .sum();
    area.setPrefRowCount(Math.clamp(rows, fewestRows, MOST_ROWS));
  }
}
