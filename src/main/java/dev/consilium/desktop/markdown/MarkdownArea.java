package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.text.TabStop;
import javafx.scene.text.TabStopPolicy;
import javafx.scene.text.TextFlow;
import org.fxmisc.flowless.VirtualFlow;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.StyledTextArea;
import org.fxmisc.richtext.model.ReadOnlyStyledDocumentBuilder;
import org.fxmisc.richtext.model.StyleSpan;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional;
import org.jspecify.annotations.Nullable;

/** A read-only text area that shows {@link Line}s, and redraws only those that have changed. */
final class MarkdownArea extends StyledTextArea<Line.Block, Line.Ink> {
  private static final Line BLANK = new Line(Line.Block.PLAIN, List.of());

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
    setParagraphGraphicFactory(this::margin);
  }

  private static void dress(TextFlow paragraph, Line.Block block) {
    paragraph.getStyleClass().addAll(block.styles());
    paragraph.getStyleClass().add(style(block.mark()));
    if (!block.tabs().isEmpty()) {
      TabStopPolicy stops = new TabStopPolicy();
      block.tabs().forEach(position -> stops.tabStops().add(new TabStop(position)));
      paragraph.setTabStopPolicy(stops);
    }
  }

  private static String style(Line.Mark mark) {
    return "md-" + Words.lower(mark);
  }

  private @Nullable Node margin(int index) {
    Line.Block block =
        index >= 0 && index < getParagraphs().size()
            ? getParagraph(index).getParagraphStyle()
            : Line.Block.PLAIN;
    if (block.mark() == Line.Mark.UNTRACKED) {
      return block.depth() == 0 ? null : marker(block);
    }
    // A row of a table has one sign, however many lines it takes.
    boolean continues = block.styles().contains(Part.TABLE) && !block.styles().contains("md-first");
    Label sign = Views.label(continues ? "" : block.mark().sign, "md-sign", style(block.mark()));
    sign.setPrefWidth(MarkdownLayout.GUTTER);
    sign.setMaxHeight(Double.MAX_VALUE);
    return block.depth() == 0 ? sign : new HBox(sign, marker(block));
  }

  private static Node marker(Line.Block block) {
    Label marker =
        Views.label(block.marker(), block.styles().contains("md-fold") ? "md-arrow" : "md-marker");
    marker.setTextOverrun(OverrunStyle.CLIP);
    marker.setPrefWidth(
        block.depth() * MarkdownLayout.INDENT + Math.max(0, block.marker().length() - 2) * 7);
    return marker;
  }

  List<Line> lines() {
    return shown;
  }

  /** Lines that stay are not touched, so neither are the scroll position and the selection. */
  void show(List<Line> lines) {
    if (lines.equals(shown)) {
      return;
    }
    List<Line> before = shown.isEmpty() ? List.of(BLANK) : shown;
    List<Line> after = lines.isEmpty() ? List.of(BLANK) : lines;
    shown = lines;
    for (AbstractDelta<Line> delta : DiffUtils.diff(before, after).getDeltas().reversed()) {
      replaceLines(
          delta.getSource().getPosition(), delta.getSource().size(), delta.getTarget().getLines());
    }
    // Where two paragraphs are joined, RichTextFX picks the style of either.
    for (int i = 0; i < after.size(); i++) {
      if (!getParagraph(i).getParagraphStyle().equals(after.get(i).block())) {
        setParagraphStyle(i, after.get(i).block());
      }
    }
  }

  private void replaceLines(int first, int count, List<Line> others) {
    List<Line> text = new ArrayList<>(others);
    int start;
    int end;
    if (count > 0 && !others.isEmpty()) {
      start = getAbsolutePosition(first, 0);
      end = endOf(first + count - 1);
    } else if (first > 0) {
      text.addFirst(new Line(getParagraph(first - 1).getParagraphStyle(), List.of()));
      start = endOf(first - 1);
      end = endOf(first + count - 1);
    } else {
      text.add(new Line(getParagraph(count).getParagraphStyle(), List.of()));
      start = 0;
      end = getAbsolutePosition(count, 0);
    }
    var document =
        new ReadOnlyStyledDocumentBuilder<Line.Block, String, Line.Ink>(
            getSegOps(), Line.Block.PLAIN);
    for (Line line : text) {
      StyleSpansBuilder<Line.Ink> inks = new StyleSpansBuilder<Line.Ink>().add(Line.Ink.PLAIN, 0);
      line.spans().forEach(span -> inks.add(span.ink(), span.text().length()));
      document.addParagraph(line.text(), inks.create(), line.block());
    }
    IndexRange selected = getSelection();
    String words = getSelectedText();
    int length = getLength();
    // Through the document, since the area's own replace would drop the reader's selection.
    getContent().replace(start, end, document.build());
    // RichTextFX still stretches or drops one that is in or near the change.
    int moved = selected.getStart() + (selected.getStart() >= end ? getLength() - length : 0);
    if (!words.isEmpty() && getText().startsWith(words, moved)) {
      selectRange(moved, moved + words.length());
    }
  }

  private int endOf(int line) {
    return getAbsolutePosition(line, getParagraphLength(line));
  }

  /** The index of the line under a point. */
  int lineAt(double x, double y) {
    return offsetToPosition(hit(x, y).getInsertionIndex(), TwoDimensional.Bias.Forward).getMajor();
  }

  /** The link under a point, or an empty string. A fold's whole line is its link. */
  String linkAt(double x, double y) {
    int line = lineAt(x, y);
    if (line < shown.size() && shown.get(line).block().styles().contains("md-fold")) {
      return shown.get(line).spans().getFirst().ink().link();
    }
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

  /** The whole code block that line {@code index} belongs to, as it is after any edit. */
  String codeAround(int index) {
    int first = index;
    int last = index;
    while (!shown.get(first).block().styles().contains("md-first")) {
      first--;
    }
    while (!shown.get(last).block().styles().contains("md-last")) {
      last++;
    }
    return shown.subList(first, last + 1).stream()
        .filter(line -> line.block().mark() != Line.Mark.REMOVED)
        .map(Line::text)
        .collect(joining("\n"));
  }

  /** Where the last of the paragraphs that have been laid out ends. */
  double builtHeight() {
    return builtLines().stream().mapToDouble(Bounds::getMaxY).max().orElse(0);
  }

  /** The box of each line that is laid out, from the top. */
  List<Bounds> builtLines() {
    return getChildren().stream()
        .filter(VirtualFlow.class::isInstance)
        .flatMap(flow -> ((VirtualFlow<?, ?>) flow).visibleCells().stream())
        .map(cell -> cell.getNode())
        .<Bounds>map(
            box -> new BoundingBox(0, box.getLayoutY(), 0, box.getLayoutBounds().getHeight()))
        .toList();
  }

  /** The box around the characters from {@code start} to {@code end}, if they are laid out. */
  Optional<Bounds> boundsOf(int start, int end) {
    return getCharacterBoundsOnScreen(start, end).map(this::screenToLocal);
  }
}
