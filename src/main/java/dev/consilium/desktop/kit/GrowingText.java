package dev.consilium.desktop.kit;

import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Makes a text area grow with its text, and gives it the keys that a composer needs. */
public final class GrowingText {
  private static final int MOST_ROWS = 9;

  private final TextArea area;
  private int fewestRows = 1;

  public GrowingText(TextArea area, Runnable onSubmit) {
    this.area = area;
    area.textProperty().subscribe(this::fit);
    area.widthProperty().subscribe(this::fit);
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
            onSubmit.run();
            key.consume();
          }
        });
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
