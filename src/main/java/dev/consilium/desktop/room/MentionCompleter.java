package dev.consilium.desktop.room;

import static java.util.Comparator.comparing;

import dev.consilium.desktop.kit.Views;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import org.apache.commons.lang3.Strings;

/** Offers the names that complete an @-mention as it is typed. Tab takes the first. */
public final class MentionCompleter extends FlowPane {
  private static final Pattern TYPED = Pattern.compile("(?<!\\S)@[\\p{L}\\p{N}_-]*\\z");

  private final TextArea area;
  private final Supplier<List<String>> names;

  /** Make it before anything else that handles Tab in {@code area}. */
  public MentionCompleter(TextArea area, Supplier<List<String>> names) {
    this.area = area;
    this.names = names;
    setId("mentions");
    area.caretPositionProperty().subscribe(this::offer);
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && isVisible()) {
            ((Button) getChildren().getFirst()).fire();
            key.consume();
          }
        });
    offer();
  }

  private void offer() {
    int caret = Math.min(area.getCaretPosition(), area.getLength());
    Matcher typed = TYPED.matcher(area.getText(Math.max(0, caret - 60), caret));
    String start = typed.find() ? typed.group() : "";
    List<String> matches =
        start.isEmpty()
            ? List.of()
            : names.get().stream()
                .filter(name -> Strings.CI.contains(name, start.substring(1)))
                .sorted(comparing(name -> !Strings.CI.startsWith(name, start)))
                .toList();
    getChildren()
        .setAll(
            matches.stream()
                .map(
                    name ->
                        Views.button(
                            name,
                            () -> {
                              area.replaceText(caret - start.length(), caret, name + " ");
                              area.requestFocus();
                            },
                            "option",
                            "suggestion"))
                .toList());
    Views.show(this, !matches.isEmpty());
  }
}
