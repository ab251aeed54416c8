package dev.consilium.desktop.composer;

import javafx.scene.control.TextArea;

/** Binds a text area to a draft. */
public final class DraftArea {
  private DraftArea() {}

  /** Text that comes from the draft leaves the caret at its end, ready for more. */
  public static void bind(TextArea area, DraftViewModel draft) {
    draft
        .text()
        .subscribe(
            text -> {
              if (!text.equals(area.getText())) {
                area.setText(text);
                area.end();
              }
            });
    area.textProperty().subscribe((_, text) -> draft.text().set(text));
  }
}
