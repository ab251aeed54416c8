package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Views;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A button that appears beside the selected text, and hands that text on. */
final class SelectionOffer extends Button {
  private static final double GAP = 4;

  private final MarkdownArea area;

  SelectionOffer(MarkdownArea area, String text, Consumer<String> action) {
    super(text, new FontIcon(Feather.CORNER_DOWN_RIGHT));
    this.area = area;
    getStyleClass().add("selection-offer");
    Views.show(this, false);
    setOnAction(
        _ -> {
          action.accept(area.getSelectedText().strip());
          area.deselect();
        });
    area.selectionProperty().subscribe((_, _) -> setVisible(false));
    area.addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> Platform.runLater(this::offer));
    area.addEventFilter(KeyEvent.KEY_RELEASED, _ -> offer());
  }

  /** Under the selection's last line or, at the end of the text, over it. */
  private void offer() {
    int end = area.getSelection().getEnd();
    if (area.getSelectedText().isBlank() || area.getScene() == null) {
      return;
    }
    int last =
        end - (area.getSelectedText().length() - area.getSelectedText().stripTrailing().length());
    area.boundsOf(last - 1, last)
        .ifPresent(
            at -> {
              applyCss();
              autosize();
              Bounds room = getParent().getLayoutBounds();
              double under = at.getMaxY() + GAP;
              relocate(
                  Math.rint(
                      Math.max(
                          0,
                          Math.min(at.getMaxX() - getWidth() / 2, room.getWidth() - getWidth()))),
                  Math.rint(
                      under + getHeight() <= room.getHeight()
                          ? under
                          : at.getMinY() - getHeight() - GAP));
              setVisible(true);
            });
  }
}
