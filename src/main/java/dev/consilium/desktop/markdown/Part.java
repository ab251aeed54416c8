package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A paragraph, heading, code block or table, before it is fitted to a width.
 *
 * @param marker the bullet or number of a list item
 */
record Part(String style, int depth, String marker, boolean quoted, List<Row> rows) {
  static final String CODE = "md-code";
  static final String TABLE = "md-row";

  /** One line, or one row of a table. Only that has several cells, and line feeds in them. */
  record Row(List<List<Line.Span>> cells, Line.Mark mark) {
    static Row of(List<Line.Span> spans) {
      return new Row(List.of(spans), Line.Mark.UNTRACKED);
    }

    String text() {
      return cells.stream().map(Line::text).collect(joining("\t"));
    }
  }

  Part with(List<Row> others) {
    return new Part(style, depth, marker, quoted, others);
  }

  String text() {
    return rows.stream().map(Row::text).collect(joining("\n"));
  }
}
