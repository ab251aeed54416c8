package dev.consilium.desktop.markdown;

import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Pacer;
import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.layout.Pane;

/**
 * Draws a text that nobody sees. The first one takes several times as long as any other, and would
 * otherwise hold up the first consultation.
 */
public final class WarmUp {
  /** One to a step, so that nobody who is typing waits long. */
  private static final List<String> SAMPLES =
      List.of(
          "", "a", "## B\n\n*c* `d`", "- **e**", "```sql\nselect 1\n```", "| f |\n|---|\n| g |");

  private WarmUp() {}

  /** For the UI thread, once the window is idle. {@code styled} gives the text its styles. */
  public static void in(Pane styled, Background background) {
    background.fetch(
        () ->
            MarkdownLayout.parts(
                new Piece.Prose(Markdown.closed(String.join("\n\n", SAMPLES))), Controls::removed),
        _ -> {
          MarkdownView view = MarkdownView.flowing(_ -> {}, UnaryOperator.identity());
          view.setManaged(false);
          view.setVisible(false);
          Iterator<String> due = SAMPLES.iterator();
          Pacer.add(
              () -> {
                // A closed window has given up its theme.
                if (!due.hasNext() || !styled.getScene().getWindow().isShowing()) {
                  view.dispose();
                  return Pacer.Left.NOTHING;
                }
                draw(view, due.next(), styled);
                return Pacer.Left.MORE;
              });
        });
  }

  private static void draw(MarkdownView view, String sample, Pane styled) {
    styled.getChildren().add(view);
    view.setText(sample);
    view.applyCss();
    view.resize(600, 400);
    view.layout();
    styled.getChildren().remove(view);
  }
}
