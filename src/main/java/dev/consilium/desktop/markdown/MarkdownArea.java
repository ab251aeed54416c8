package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.text.TabStop;
import javafx.scene.text.TabStopPolicy;
import javafx.scene.text.TextFlow;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.StyledTextArea;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.StyleSpan;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional;
import org.jspecify.annotations.Nullable;

/** A read-only text area that shows {@link Line}s, and redraws only those that have changed. */
final class MarkdownArea extends StyledTextArea<Line.Block, Line.Ink> {
  private List<Line> shown = List.of();

  MarkdownArea() {
    super(
        Line.Block.PLAIN,
        MarkdownArea::dress,
        Line.Ink.PLAIN,
        (text, ink) -> text.getStyleClass().addAll(ink.styles()),
        false);
    setEditable(false);
    setWrapText(true);
    setUndoManager(null);
    setShowCaret(Caret.CaretVisibility.OFF);
    setParagraphGraphicFactory(this::indent);
  }

  private static void dress(TextFlow paragraph, Line.Block block) {
    paragraph.getStyleClass().addAll(block.styles());
    if (!block.tabs().isEmpty()) {
      TabStopPolicy stops = new TabStopPolicy();
      block.tabs().forEach(position -> stops.tabStops().add(new TabStop(position)));
      paragraph.setTabStopPolicy(stops);
    }
  }

  private @Nullable Node indent(int index) {
    Line.Block block =
        index >= 0 && index < shown.size() ? shown.get(index).block() : Line.Block.PLAIN;
    if (block.depth() == 0) {
      return null;
    }
    Label marker = Views.label(block.marker(), "md-marker");
    marker.setTextOverrun(OverrunStyle.CLIP);
    marker.setPrefWidth(
        block.depth() * MarkdownLayout.INDENT + Math.max(0, block.marker().length() - 2) * 7);
    return marker;
  }

  List<Line> lines() {
    return shown;
  }

  void show(List<Line> lines) {
    int same = 0;
    while (same < Math.min(lines.size(), shown.size()) && lines.get(same).equals(shown.get(same))) {
      same++;
    }
    if (same == lines.size() && same == shown.size()) {
      return;
    }
    shown = lines;
    var tail =
        new ReadOnlyStyledDocumentBuilder<Line.Block, String, Line.Ink>(
            getSegOps(), Line.Block.PLAIN);
    if (same > 0 || lines.isEmpty()) {
      // Joins on to the last unchanged line.
      tail.addParagraph(
          "", Line.Ink.PLAIN, same > 0 ? lines.get(same - 1).block() : Line.Block.PLAIN);
    }
    for (Line line : lines.subList(same, lines.size())) {
      StyleSpansBuilder<Line.Ink> inks = new StyleSpansBuilder<Line.Ink>().add(Line.Ink.PLAIN, 0);
      line.spans().forEach(span -> inks.add(span.ink(), span.text().length()));
      tail.addParagraph(line.text(), inks.create(), line.block());
    }
    // Through the document, since the area's own replace would drop the reader's selection.
    getContent()
        .replace(
            same == 0 ? 0 : getAbsolutePosition(same - 1, getParagraphLength(same - 1)),
            getLength(),
            tail.build());
    for (int edge : new int[] {0, lines.size() - 1}) {
      if (!lines.isEmpty()
          && !getParagraph(edge).getParagraphStyle().equals(lines.get(edge).block())) {
        setParagraphStyle(edge, lines.get(edge).block());
      }
    }
  }

  /** The index of the line under a point. */
  int lineAt(double x, double y) {
    return offsetToPosition(hit(x, y).getInsertionIndex(), TwoDimensional.Bias.Forward).getMajor();
  }

  /** The link under a point, or an empty string. */
  String linkAt(double x, double y) {
    OptionalInt character = hit(x, y).getCharacterIndex();
    return character.isPresent() ? getStyleOfChar(character.getAsInt()).link() : "";
  }

  String selectedLink() {
    return getSelection().getLength() == 0 ? "" : getStyleOfChar(getSelection().getStart()).link();
  }

  void selectLink(boolean forward) {
    List<IndexRange> links = new ArrayList<>();
    int start = 0;
    for (StyleSpan<Line.Ink> span : getStyleSpans(0, getLength())) {
      if (!span.getStyle().link().isEmpty()) {
        links.add(new IndexRange(start, start + span.getLength()));
      }
      start += span.getLength();
    }
    IndexRange now = getSelection();
    (forward ? links : links.reversed())
        .stream()
            .filter(
                link -> forward ? link.getStart() >= now.getEnd() : link.getEnd() <= now.getStart())
            .findFirst()
            .ifPresent(
                link -> {
                  selectRange(link.getStart(), link.getEnd());
                  requestFollowCaret();
                });
  }

  /** The whole code block that line {@code index} belongs to. */
  String codeAround(int index) {
    int first = index;
    int last = index;
    while (!shown.get(first).block().styles().contains("md-first")) {
      first--;
    }
    while (!shown.get(last).block().styles().contains("md-last")) {
      last++;
    }
    return shown.subList(first, last + 1).stream().map(Line::text).collect(joining("\n"));
  }
}
