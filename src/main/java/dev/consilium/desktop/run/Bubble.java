package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Links;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.support.Markdown;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Something that the user said. Of a long text it shows the start, and the rest on a click. */
final class Bubble extends VBox {
  private static final double WIDEST = 640;
  private static final double PADDING = 34;

  /** Four lines. */
  private static final double FOLDED = 92;

  private final MarkdownView text;
  private final Button more = Views.button("", this::toggle, "option", "suggestion");
  private boolean isOpen = true;

  Bubble(String markdown, Links links) {
    getStyleClass().add("said");
    text = MarkdownView.flowing(links::follow, UnaryOperator.identity());
    text.setText(Markdown.closed(markdown));
    VBox box = Views.styled(new VBox(text, more), "bubble");
    box.setMaxWidth(widthOf(markdown));
    getChildren().add(box);
    toggle();
    text.limit(FOLDED).subscribe(isCut -> Views.show(more, isCut || (isOpen && more.isVisible())));
  }

  private static double widthOf(String markdown) {
    if (markdown.length() > 200 || markdown.lines().count() > 1) {
      return WIDEST;
    }
    Text line = new Text(markdown);
    line.setFont(Font.font("Inter", 14.5));
    return Math.min(WIDEST, Math.ceil(line.getLayoutBounds().getWidth()) + PADDING);
  }

  private void toggle() {
    isOpen = !isOpen;
    var _ = text.limit(isOpen ? Double.MAX_VALUE : FOLDED);
    more.setText(isOpen ? Messages.get("thread.less") : Messages.get("thread.more"));
  }

  /** Shows all of it. */
  Bubble opened() {
    if (!isOpen) {
      toggle();
    }
    return this;
  }

  void dispose() {
    text.dispose();
  }
}
