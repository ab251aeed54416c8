package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Node;

/** Lays a table out as text on tab stops, so that it stays selectable. */
final class TableLayout {
  /** A generous mean, so that a cell seldom overruns its column. */
  static final double CHARACTER_WIDTH = 7.9;

  private static final int GAP = 2;
  private static final int NARROWEST_COLUMN = 12;

  /** A cell's own lines, before any wrapping. */
  private record Cell(List<List<Line.Span>> lines) {
    int widest() {
      return lines.stream().mapToInt(TableLayout::width).max().orElse(0);
    }

    List<List<Line.Span>> wrapped(int room) {
      return lines.stream().flatMap(line -> wrap(line, room).stream()).toList();
    }
  }

  private final List<List<Cell>> rows = new ArrayList<>();

  TableLayout(TableBlock table) {
    for (Node section = table.getFirstChild(); section != null; section = section.getNext()) {
      for (Node row = section.getFirstChild(); row instanceof TableRow; row = row.getNext()) {
        Line.Ink ink = rows.isEmpty() ? Line.Ink.PLAIN.with("md-strong") : Line.Ink.PLAIN;
        List<Cell> cells = new ArrayList<>();
        for (Node cell = row.getFirstChild(); cell instanceof TableCell; cell = cell.getNext()) {
          cells.add(new Cell(Inlines.of(cell, ink)));
        }
        rows.add(cells);
      }
    }
  }

  /** Columns if {@code room} characters can hold them; otherwise one labelled line to a cell. */
  List<Line> lines(int room, int depth) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<Cell> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(room, row.get(i).widest())));
    }
    for (int limit = room; Arrays.stream(widths).sum() + GAP * widths.length > room; limit--) {
      if (limit < NARROWEST_COLUMN) {
        return stacked(depth);
      }
      int cap = limit;
      Arrays.setAll(widths, i -> Math.min(widths[i], cap));
    }
    List<Double> tabs = new ArrayList<>();
    for (int width : widths) {
      tabs.add((tabs.isEmpty() ? 0 : tabs.getLast()) + (width + GAP) * CHARACTER_WIDTH);
    }
    return rows.stream().flatMap(row -> framed(aligned(row, widths), depth, tabs)).toList();
  }

  private static List<List<Line.Span>> aligned(List<Cell> row, int[] widths) {
    List<List<List<Line.Span>>> cells =
        IntStream.range(0, widths.length).mapToObj(i -> row.get(i).wrapped(widths[i])).toList();
    List<List<Line.Span>> lines = new ArrayList<>();
    for (int line = 0; line < cells.stream().mapToInt(List::size).max().orElse(1); line++) {
      List<Line.Span> spans = new ArrayList<>();
      for (List<List<Line.Span>> cell : cells) {
        spans.addAll(line < cell.size() ? cell.get(line) : List.of());
        spans.add(new Line.Span("\t", Line.Ink.PLAIN));
      }
      spans.removeLast();
      lines.add(spans);
    }
    return lines;
  }

  private List<Line> stacked(int depth) {
    List<Cell> heads = rows.getFirst();
    List<Line> lines = new ArrayList<>();
    for (List<Cell> row : rows.subList(Math.min(1, rows.size() - 1), rows.size())) {
      List<List<Line.Span>> cells = new ArrayList<>();
      for (int i = 0; i < heads.size(); i++) {
        String head =
            heads.get(i).lines().stream()
                .map(line -> new Line(Line.Block.PLAIN, line).text())
                .collect(joining(" "));
        Line.Span label =
            new Line.Span(head.isEmpty() ? "" : head + ": ", Line.Ink.PLAIN.with("md-muted"));
        List<List<Line.Span>> cell = row.get(i).lines();
        cells.add(Stream.concat(Stream.of(label), cell.getFirst().stream()).toList());
        cells.addAll(cell.subList(1, cell.size()));
      }
      framed(cells, depth, List.of()).forEach(lines::add);
    }
    return lines;
  }

  private static Stream<Line> framed(List<List<Line.Span>> row, int depth, List<Double> tabs) {
    return IntStream.range(0, row.size())
        .mapToObj(
            i ->
                new Line(
                    new Line.Block(MarkdownLayout.edged("md-row", i, row.size()), depth, "", tabs),
                    row.get(i)));
  }

  private static List<List<Line.Span>> wrap(List<Line.Span> cell, int room) {
    List<List<Line.Span>> lines = new ArrayList<>(List.of(new ArrayList<>()));
    int used = 0;
    for (Line.Span span : cell) {
      BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
      breaks.setText(span.text());
      for (int start = 0, end; (end = breaks.next()) != BreakIterator.DONE; start = end) {
        String word = span.text().substring(start, end);
        if (used > 0 && used + width(word.stripTrailing()) > room) {
          lines.add(new ArrayList<>());
          used = 0;
        }
        List<Line.Span> line = lines.getLast();
        boolean continues = start > 0 && !line.isEmpty();
        line.add(new Line.Span((continues ? line.removeLast().text() : "") + word, span.ink()));
        used += width(word);
      }
    }
    return lines;
  }

  private static int width(List<Line.Span> cell) {
    return cell.stream().mapToInt(span -> width(span.text())).sum();
  }

  private static int width(String text) {
    return (int)
        Math.ceil(
            text.codePoints()
                .mapToDouble(c -> c >= 0x2E80 ? 2 : Character.isUpperCase(c) ? 1.3 : 1)
                .sum());
  }
}
