package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Views;
import java.util.List;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;

/** Offers the names that complete an @-mention as it is typed. Tab takes the first. */
public final class MentionCompleter extends FlowPane {
  private static final int LONGEST_MENTION = 60;

  private final TextArea area;
  private final MentionsViewModel model;

  /** Make it before anything else that handles Tab in {@code area}. */
  public MentionCompleter(TextArea area, MentionsViewModel model) {
    this.area = area;
    this.model = model;
    area.caretPositionProperty()
        .subscribe(
            _ -> model.caretAfter(area.getText(Math.max(0, caret() - LONGEST_MENTION), caret())));
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && isVisible()) {
            complete(model.offers().getValue().getFirst());
            key.consume();
          }
        });
    model.offers().subscribe(this::offer);
  }

  private int caret() {
    return Math.min(area.getCaretPosition(), area.getLength());
  }

  private void offer(List<String> names) {
    getChildren()
        .setAll(
            names.stream()
                .map(name -> Views.button(name, () -> complete(name), "option", "suggestion"))
                .toList());
    Views.show(this, !names.isEmpty());
  }

  private void complete(String name) {
    area.replaceText(caret() - model.typed().length(), caret(), name + " ");
    area.requestFocus();
  }
}
