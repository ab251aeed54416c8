package dev.consilium.guard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;

/** Secrets in a column: of a CSV file, a printed table or an SQL insert. */
final class Columns {
  private static final Regex HEADER =
      new Regex(
          "\"?\\w[\\w -]{0,40}+\"?([,;\\t])(?:\"?\\w[\\w -]{0,40}+\"?\\1){0,60}+\"?\\w[\\w -]{0,40}+\"?(?:\\r\\n?+|\\n)"
              + "|(?=[^\\n|]{0,80}+(\\|))[^\\n]{1,400}+\\n[ :+|]{0,3}-{3}[ :+|-]*+\\r?\\n");
  private static final Regex INSERT =
      new Regex("(?i)insert into [^\\s(]{1,80}+ ?\\(([^()]{1,2000}+)\\)\\s{0,60}+values");
  private static final Regex ROW = new Regex(",?\\s{0,60}+\\(");
  private static final Regex FIELD =
      new Regex(
          "\\s*+(?:[EN]?'((?:[^'\\\\]|''|\\\\.)*+)'|(?:[^,()']|\\([^()]{0,400}+\\))*+)[^,()]{0,40}+([,)])");

  private record Cell(int start, int end) {}

  private Columns() {}

  /** Masks the cells below {@code name}, if it heads a column. */
  static void table(ScannedText page, Name name, int at) {
    int line = page.kind == FileKind.CODE ? -1 : page.lineStart(at);
    MatchResult header = line < 0 ? null : page.match(HEADER, line);
    if (header == null) {
      return;
    }
    char separator = header.group(header.group(1) == null ? 2 : 1).charAt(0);
    List<Cell> heads = cells(page, line, separator);
    if (separator != '|' && name.strength() != Name.Strength.SURE && isRow(page, line, separator)) {
      // Words such as "auth" and "token" are common values too.
      return;
    }
    int column = (int) heads.stream().filter(cell -> cell.end <= at).count();
    if (!page.text.startsWith(" ", page.nameEnd) || page.nameEnd >= heads.get(column).end) {
      for (line = header.end(); line < page.text.length(); line = page.nextLine(line)) {
        List<Cell> row = cells(page, line, separator);
        if (row.size() != heads.size() || page.isMasked(row.get(column).start)) {
          return;
        }
        Cell cell = row.get(column);
        String value = page.text.substring(cell.start, cell.end);
        if (Name.of(value).equals(name)) {
          // Another header, which is read in its turn.
          return;
        }
        if (name.hides(value, page.kind)) {
          page.mask(cell.start, cell.end);
        }
      }
    }
  }

  /** Whether the line before has as many cells. */
  private static boolean isRow(ScannedText page, int line, char separator) {
    int above = line == 0 ? -1 : page.lineStart(line - (page.charAt(line - 2) == '\r' ? 2 : 1));
    return above >= 0
        && cells(page, above, separator).size() == cells(page, line, separator).size();
  }

  /** Each cell of a line, without its padding and quotes. */
  private static List<Cell> cells(ScannedText page, int line, char separator) {
    List<Cell> cells = new ArrayList<>();
    boolean quoted = false;
    int last = page.lineEnd(line);
    for (int start = line, at = line; at <= last; at++) {
      quoted ^= page.charAt(at) == '"';
      if (at == last || (page.charAt(at) == separator && !quoted)) {
        int end = at;
        while (start < end && " \"`".indexOf(page.charAt(start)) >= 0) {
          start++;
        }
        while (start < end && " \"`".indexOf(page.charAt(end - 1)) >= 0) {
          end--;
        }
        cells.add(new Cell(start, end));
        start = at + 1;
      }
    }
    return cells;
  }

  static void insert(ScannedText page, int at) {
    MatchResult insert = page.match(INSERT, at);
    if (insert == null) {
      return;
    }
    List<Name> names =
        Arrays.stream(insert.group(1).split(","))
            .map(column -> Name.of(column.replaceAll("\\W", "")))
            .toList();
    for (int next = page.end(ROW, insert.end()), column = 0; next >= 0; ) {
      MatchResult field = page.match(FIELD, next);
      if (field == null || column == names.size()) {
        return;
      }
      if (field.group(1) != null && names.get(column).hides(field.group(1), page.kind)) {
        page.mask(field.start(1), field.end(1));
      }
      boolean endsRow = field.group(2).equals(")");
      column = endsRow ? 0 : column + 1;
      next = endsRow ? page.end(ROW, field.end()) : field.end();
    }
  }
}
