package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import javafx.scene.control.Button;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The button that follows the pointer over a block of code, and copies that block. */
final class CodeCopier {
  private final MarkdownArea area;
  private final Region view;
  private final Button button =
      Views.iconButton(Feather.COPY, Messages.get("markdown.copyCode"), this::copy);
  private int hoveredLine;

  /** {@code view} holds the area, and is to hold the button. */
  CodeCopier(MarkdownArea area, Region view) {
    this.area = area;
    this.view = view;
    button.getStyleClass().add("copy-code");
    button.setManaged(false);
    button.setVisible(false);
    area.addEventHandler(MouseEvent.MOUSE_MOVED, this::offer);
    view.setOnMouseExited(_ -> button.setVisible(false));
    view.addEventFilter(ScrollEvent.SCROLL, _ -> button.setVisible(false));
  }

  Button button() {
    return button;
  }

  private void offer(MouseEvent move) {
    int line = area.lineAt(move.getX(), move.getY());
    boolean overCode = line < area.lines().size() && area.lines().get(line).block().isCode();
    if (overCode && (!button.isVisible() || line != hoveredLine)) {
      button.resizeRelocate(view.getWidth() - 58, Math.max(0, move.getY() - 13), 26, 26);
    }
    hoveredLine = line;
    button.setVisible(overCode);
  }

  private void copy() {
    if (hoveredLine < area.lines().size()) {
      Views.copy(area.codeAround(hoveredLine));
    }
    button.setVisible(false);
  }
}
