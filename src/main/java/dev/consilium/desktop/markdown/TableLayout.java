package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays a table out as text on tab stops, so that it stays selectable. */
final class TableLayout {
  /** A generous mean, so that a cell seldom overruns its column. */
  static final double CHARACTER_WIDTH = 7.9;

  private static final int GAP = 2;
  private static final int NARROWEST_COLUMN = 12;

  /** A cell's own lines, before any wrapping. */
  private record Cell(List<List<Line.Span>> lines) {
    static Cell of(List<Line.Span> spans) {
      List<List<Line.Span>> lines = new ArrayList<>(List.of(new ArrayList<>()));
      for (Line.Span span : spans) {
        if (span.text().equals("\n")) {
          lines.add(new ArrayList<>());
        } else {
          lines.getLast().add(span);
        }
      }
      return new Cell(lines);
    }

    int widest() {
      return lines.stream().mapToInt(TableLayout::width).max().orElse(0);
    }

    List<List<Line.Span>> wrapped(int room) {
      return lines.stream().flatMap(line -> wrap(line, room).stream()).toList();
    }
  }

  private final Part table;
  private final List<List<Cell>> rows;

  TableLayout(Part table) {
    this.table = table;
    rows = table.rows().stream().map(row -> row.cells().stream().map(Cell::of).toList()).toList();
  }

  /** Columns if {@code room} characters can hold them; otherwise one labelled line to a cell. */
  List<Line> lines(int room) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<Cell> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(room, row.get(i).widest())));
    }
    for (int limit = room; Arrays.stream(widths).sum() + GAP * widths.length > room; limit--) {
      if (limit < NARROWEST_COLUMN) {
        return stacked();
      }
      int cap = limit;
      Arrays.setAll(widths, i -> Math.min(widths[i], cap));
    }
    List<Double> tabs = new ArrayList<>();
    for (int width : widths) {
      tabs.add((tabs.isEmpty() ? 0 : tabs.getLast()) + (width + GAP) * CHARACTER_WIDTH);
    }
    return IntStream.range(0, rows.size())
        .boxed()
        .flatMap(row -> framed(row, aligned(rows.get(row), widths), tabs))
        .toList();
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

  private List<Line> stacked() {
    List<Cell> heads = rows.getFirst();
    List<Line> lines = new ArrayList<>();
    for (int row = Math.min(1, rows.size() - 1); row < rows.size(); row++) {
      List<List<Line.Span>> cells = new ArrayList<>();
      for (int i = 0; i < heads.size(); i++) {
        String head = heads.get(i).lines().stream().map(Line::text).collect(joining(" "));
        Line.Span label =
            new Line.Span(head.isEmpty() ? "" : head + ": ", Line.Ink.PLAIN.with("md-muted"));
        List<List<Line.Span>> cell = rows.get(row).get(i).lines();
        cells.add(Stream.concat(Stream.of(label), cell.getFirst().stream()).toList());
        cells.addAll(cell.subList(1, cell.size()));
      }
      framed(row, cells, List.of()).forEach(lines::add);
    }
    return lines;
  }

  private Stream<Line> framed(int row, List<List<Line.Span>> lines, List<Double> tabs) {
    Line.Mark mark = table.rows().get(row).mark();
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                new Line(
                    new Line.Block(
                        MarkdownLayout.edged(Part.TABLE, i, lines.size()),
                        table.depth(),
                        "",
                        tabs,
                        mark),
                    lines.get(i)));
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
