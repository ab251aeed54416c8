package dev.consilium.desktop.markdown;

import static java.util.Objects.requireNonNull;

import dev.consilium.panel.Revision;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Merges two versions of a text into one, with what was taken out and put in marked. It compares
 * what the reader sees, so a change never cuts through emphasis, a table or a code fence.
 */
final class Redline {
  /** With fewer words in common, a rewriting reads better whole than word by word. */
  private static final double ALIKE = 0.3;

  private static final String ADDED = "md-ins";
  private static final String REMOVED = "md-del";
  static final Line.Span GAP = new Line.Span(" ", Line.Ink.PLAIN.with("md-between"));

  private Redline() {}

  static List<Part> of(List<Part> before, List<Part> after) {
    ToDoubleBiFunction<Part, Part> words = Pairing.byWords(Part::text);
    List<Part> merged = new ArrayList<>();
    for (Pairing.Pair<Part> pair :
        Pairing.of(before, after, (was, now) -> likeness(was, now, words))) {
      Part was = pair.before();
      Part now = pair.after();
      Part shape = now == null ? requireNonNull(was) : now;
      merged.add(
          shape.with(
              rows(
                  was == null ? List.of() : was.rows(),
                  now == null ? List.of() : now.rows(),
                  shape.style().equals(Part.CODE))));
    }
    return merged;
  }

  private static double likeness(Part was, Part now, ToDoubleBiFunction<Part, Part> words) {
    boolean fits =
        was.style().equals(Part.CODE) == now.style().equals(Part.CODE)
            && was.style().equals(Part.TABLE) == now.style().equals(Part.TABLE)
            && was.rows().getFirst().cells().size() == now.rows().getFirst().cells().size();
    return fits ? ifAlike(words.applyAsDouble(was, now)) : 0;
  }

  private static double ifAlike(double likeness) {
    return likeness < ALIKE ? 0 : likeness;
  }

  private static List<Part.Row> rows(List<Part.Row> before, List<Part.Row> after, boolean isCode) {
    ToDoubleBiFunction<Part.Row, Part.Row> words = Pairing.byWords(row -> row.text().strip());
    List<Part.Row> merged = new ArrayList<>();
    for (Pairing.Pair<Part.Row> pair :
        Pairing.of(before, after, (was, now) -> ifAlike(words.applyAsDouble(was, now)))) {
      Part.Row was = pair.before();
      Part.Row now = pair.after();
      if (now == null) {
        merged.add(struck(requireNonNull(was)));
      } else if (was == null) {
        merged.add(new Part.Row(now.cells(), Line.Mark.ADDED));
      } else if (was.text().equals(now.text())) {
        merged.add(new Part.Row(now.cells(), Line.Mark.KEPT));
      } else if (was.text().strip().equals(now.text().strip())) {
        // Code that was only indented anew would drown the lines that say something else.
        merged.add(new Part.Row(now.cells(), Line.Mark.EDITED));
      } else if (isCode) {
        // Code is read a line at a time, so each version keeps a line of its own.
        Part.Row both = edited(was, now);
        merged.add(struck(without(both, ADDED)));
        merged.add(without(both, REMOVED));
      } else {
        merged.add(parted(edited(was, now)));
      }
    }
    return merged;
  }

  /** Old and new words that touch would read as one word. */
  private static Part.Row parted(Part.Row row) {
    List<List<Line.Span>> cells = new ArrayList<>();
    for (List<Line.Span> cell : row.cells()) {
      List<Line.Span> spans = new ArrayList<>();
      for (Line.Span span : cell) {
        if (span.ink().styles().contains(ADDED)
            && !spans.isEmpty()
            && spans.getLast().ink().styles().contains(REMOVED)) {
          spans.add(GAP);
        }
        spans.add(span);
      }
      cells.add(spans);
    }
    return new Part.Row(cells, row.mark());
  }

  private static Part.Row struck(Part.Row row) {
    return new Part.Row(
        row.cells().stream().map(cell -> styled(cell, "md-gone")).toList(), Line.Mark.REMOVED);
  }

  private static Part.Row without(Part.Row row, String style) {
    return new Part.Row(
        row.cells().stream()
            .map(
                cell -> cell.stream().filter(span -> !span.ink().styles().contains(style)).toList())
            .toList(),
        Line.Mark.ADDED);
  }

  private static Part.Row edited(Part.Row was, Part.Row now) {
    return new Part.Row(
        IntStream.range(0, now.cells().size())
            .mapToObj(i -> edited(was.cells().get(i), now.cells().get(i)))
            .toList(),
        Line.Mark.EDITED);
  }

  private static List<Line.Span> edited(List<Line.Span> before, List<Line.Span> after) {
    Deque<Line.Span> was = new ArrayDeque<>(before);
    Deque<Line.Span> now = new ArrayDeque<>(after);
    List<Line.Span> merged = new ArrayList<>();
    for (Revision.Span span : Revision.words(Line.text(before), Line.text(after))) {
      int length = span.text().length();
      switch (span.fate()) {
        case REMOVED -> merged.addAll(styled(take(was, length), REMOVED));
        case ADDED -> merged.addAll(styled(take(now, length), ADDED));
        case KEPT -> {
          var _ = take(was, length);
          merged.addAll(take(now, length));
        }
      }
    }
    return merged;
  }

  /** Removes the first {@code length} characters from {@code spans}, and returns them. */
  private static List<Line.Span> take(Deque<Line.Span> spans, int length) {
    List<Line.Span> taken = new ArrayList<>();
    for (int left = length; left > 0; left -= taken.getLast().text().length()) {
      Line.Span next = spans.removeFirst();
      if (next.text().length() > left) {
        spans.addFirst(new Line.Span(next.text().substring(left), next.ink()));
      }
      taken.add(new Line.Span(StringUtils.left(next.text(), left), next.ink()));
    }
    return taken;
  }

  private static List<Line.Span> styled(List<Line.Span> spans, String style) {
    return spans.stream().map(span -> new Line.Span(span.text(), span.ink().with(style))).toList();
  }
}
