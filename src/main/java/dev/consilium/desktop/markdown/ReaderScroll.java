package dev.consilium.desktop.markdown;

import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** Who has a text's scroll position: the stream, until the reader scrolls or selects. */
final class ReaderScroll {
  private final MarkdownArea area;
  private boolean isHeld;

  /** {@code view} holds the area and its scroll bar. */
  ReaderScroll(MarkdownArea area, Node view) {
    this.area = area;
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    view.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> isHeld = true);
    view.addEventFilter(ScrollEvent.SCROLL, wheel -> isHeld = wheel.getDeltaY() > 0 || !isAtEnd());
  }

  boolean isHeld() {
    return isHeld;
  }

  void takeBack() {
    isHeld = false;
  }

  void followEnd() {
    if (!isHeld) {
      area.showParagraphAtBottom(area.getParagraphs().size() - 1);
    }
  }

  private boolean isAtEnd() {
    return area.getEstimatedScrollY() + area.getHeight()
        >= area.totalHeightEstimateProperty().getOrElse(0.0) - 60;
  }

  /** With no caret to move, the arrow keys scroll. */
  private void onKey(KeyEvent key) {
    double distance =
        switch (key.getCode()) {
          case DOWN -> 40;
          case UP -> -40;
          case PAGE_DOWN, SPACE -> area.getHeight() * 0.9;
          case PAGE_UP -> -area.getHeight() * 0.9;
          default -> 0;
        };
    if (distance != 0 && !key.isShiftDown()) {
      isHeld = true;
      area.scrollYBy(distance);
      key.consume();
    }
  }
}
