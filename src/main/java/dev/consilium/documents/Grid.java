package dev.consilium.documents;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;

/** The filled cells of one sheet, by row and column from 0. */
final class Grid {
  /** The bar and spaces between two cells. */
  private static final int CELL_CHARACTERS = 3;

  private final Extract extract;
  private final NavigableMap<Integer, NavigableMap<Integer, String>> rows = new TreeMap<>();
  private final Set<Integer> hiddenRows = new HashSet<>();
  private final Set<Integer> hiddenColumns = new HashSet<>();
  private final List<CellRangeAddress> merged = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();
  private long length;

  /** {@code before} is the length of the sheets so far, which count towards the limit. */
  Grid(Extract extract, long before) {
    this.extract = extract;
    length = before;
  }

  /** Before its cells are put, so that they are not kept. */
  void hideRow(int row) {
    hiddenRows.add(row);
  }

  void put(int row, int column, String text, boolean struck) {
    if (text.isBlank()) {
      return;
    }
    boolean hidden = hiddenRows.contains(row);
    length += hidden ? 0 : text.length() + CELL_CHARACTERS;
    extract.requireRoomFor(length);
    NavigableMap<Integer, String> cells = rows.computeIfAbsent(row, _ -> new TreeMap<>());
    if (!hidden) {
      cells.put(column, struck ? "~~" + text + "~~" : text);
    }
  }

  void hideColumns(IntPredicate hidden) {
    columns().stream().filter(hidden::test).forEach(hiddenColumns::add);
  }

  void merge(CellRangeAddress range) {
    merged.add(range);
  }

  void comment(int row, int column, String text) {
    if (!hiddenRows.contains(row) && !hiddenColumns.contains(column)) {
      comments.add(
          Blocks.item(
              0,
              "- " + new CellReference(row, column).formatAsString() + ":",
              StringUtils.normalizeSpace(text)));
    }
  }

  private NavigableSet<Integer> columns() {
    NavigableSet<Integer> columns = new TreeSet<>();
    rows.values().forEach(cells -> columns.addAll(cells.keySet()));
    return columns;
  }

  /** {@code drawn} is the text of the sheet's pictures, charts and shapes. */
  String text(String name, String drawn) {
    rows.keySet().stream()
        .filter(hiddenRows::contains)
        .forEach(_ -> extract.leaveOut("hidden or filtered row", name));
    hiddenColumns.forEach(_ -> extract.leaveOut("hidden column", name));
    rows.values().forEach(cells -> cells.keySet().removeIf(hiddenColumns::contains));
    rows.values().removeIf(Map::isEmpty);
    NavigableSet<Integer> used = columns();
    String range =
        used.isEmpty()
            ? ""
            : " ("
                + new CellRangeAddress(rows.firstKey(), rows.lastKey(), used.first(), used.last())
                    .formatAsString()
                + ")";
    String body =
        Blocks.join(
            Stream.of(
                titles(),
                table(),
                Blocks.labelled("Comments", Blocks.join(comments.stream())),
                drawn));
    return Blocks.section(1, "Sheet " + name + range, body);
  }

  /** Takes out the single cells that stand apart above the table. */
  private String titles() {
    List<String> titles = new ArrayList<>();
    Optional<Integer> first =
        rows.entrySet().stream()
            .filter(row -> row.getValue().size() > 1)
            .map(Map.Entry::getKey)
            .findFirst();
    if (first.isPresent()) {
      Map<Integer, NavigableMap<Integer, String>> above = rows.headMap(first.get() - 1);
      above.values().forEach(cells -> titles.addAll(cells.values()));
      above.clear();
    }
    return Blocks.join(titles.stream());
  }

  private String table() {
    NavigableSet<Integer> columns = columns();
    extract.requireRoomFor((long) columns.size() * rows.size() * CELL_CHARACTERS);
    merged.forEach(range -> spread(range, columns));
    List<List<String>> table = new ArrayList<>();
    int next = 0;
    for (Map.Entry<Integer, NavigableMap<Integer, String>> row : rows.entrySet()) {
      if (row.getKey() > next && !hiddenRows.contains(row.getKey() - 1)) {
        table.add(List.of());
      }
      next = row.getKey() + 1;
      table.add(columns.stream().map(column -> row.getValue().getOrDefault(column, "")).toList());
    }
    return Table.of(table, extract);
  }

  private void spread(CellRangeAddress range, NavigableSet<Integer> columns) {
    int top = range.getFirstRow();
    int left = range.getFirstColumn();
    if (!rows.getOrDefault(top, Collections.emptyNavigableMap()).containsKey(left)
        || range.getLastRow() < top
        || range.getLastColumn() < left) {
      return;
    }
    rows.subMap(top, true, range.getLastRow(), true)
        .forEach(
            (row, cells) ->
                columns
                    .subSet(left, row > top, range.getLastColumn(), true)
                    .forEach(column -> cells.put(column, column > left ? Table.LEFT : Table.UP)));
  }
}
