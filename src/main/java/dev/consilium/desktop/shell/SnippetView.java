package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Snippet;
import java.util.Arrays;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.layout.Region;
import javafx.scene.shape.Path;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** As many whole lines of a snippet as there is room for, with a search's words marked. */
final class SnippetView extends Region {
  private final Text text = Views.styled(new Text(), "snippet-text");
  private final Path marker = Views.styled(new Path(), "snippet-mark");
  private final Rectangle clip = new Rectangle();
  private List<Snippet.Mark> marks = List.of();

  SnippetView() {
    text.setTextOrigin(VPos.TOP);
    text.setManaged(false);
    marker.setManaged(false);
    getChildren().addAll(marker, text);
    getStyleClass().add("snippet");
    setClip(clip);
  }

  void show(String words, List<Snippet.Mark> found) {
    text.setText(words);
    marks = found;
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    text.setWrappingWidth(getWidth());
    marker
        .getElements()
        .setAll(
            marks.stream()
                .flatMap(mark -> Arrays.stream(text.getRangeShape(mark.start(), mark.end(), false)))
                .toList());
    clip.setWidth(getWidth());
    clip.setHeight(
        text.getLayoutInfo().getTextLines(false).stream()
            .mapToDouble(line -> line.bounds().getMaxY())
            .filter(bottom -> bottom <= getHeight())
            .max()
            .orElse(0));
  }
}
