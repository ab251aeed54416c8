package dev.consilium.documents;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Writes rows as a Markdown table. The guard finds a column of secrets by the rule under its
 * heading.
 */
final class Table {
  /** A cell that is merged with the one on its left. */
  static final String LEFT = "←";

  /** A cell that is merged with the one above. */
  static final String UP = "↑";

  static final int MOST_SPANNED = 64;
  private static final String RULE = "|---";
  private static final int LONGEST_REPEATED = 80;
  private static final int HEADING_ROWS = 5;
  private static final Pattern LINE_END = Pattern.compile("\\s*\\R\\s*");
  private static final Pattern NUMBER = Pattern.compile("\\P{L}*\\d\\P{L}*");

  private final List<String> inner = new ArrayList<>();

  private Table() {}

  /** An empty row may part two tables that have the same columns. */
  static String of(List<List<String>> rows, Extract extract) {
    int width = rows.stream().mapToInt(List::size).max().orElse(0);
    extract.requireRoomFor((long) width * rows.size());
    // One column is a frame around text, not data.
    return width <= 1
        ? Blocks.join(rows.stream().flatMap(List::stream).filter(cell -> !cell.equals(UP)))
        : new Table().write(rows, width);
  }

  private String write(List<List<String>> rows, int width) {
    List<String> lines = new ArrayList<>();
    List<String> above = Collections.nCopies(width, "");
    int heading = -1;
    for (int i = 0; i < rows.size(); i++) {
      if (filled(rows.get(i)) == 0) {
        continue;
      }
      if (lines.isEmpty() || filled(rows.get(i - 1)) == 0) {
        List<List<String>> block =
            rows.subList(i, rows.size()).stream()
                .limit(HEADING_ROWS)
                .takeWhile(row -> filled(row) > 0)
                .toList();
        int found = heading(block);
        heading =
            lines.isEmpty() || (found < block.size() - 1 && isWords(block.get(found)))
                ? i + found
                : -1;
      }
      above = cells(rows.get(i), above);
      lines.add("| " + String.join(" | ", above) + " |");
      if (i == heading) {
        lines.add(RULE.repeat(width) + "|");
      }
    }
    return lines.isEmpty()
        ? ""
        : Blocks.join(
            Stream.concat(Stream.of("\n" + String.join("\n", lines) + "\n"), inner.stream()));
  }

  /** A title, or a row that groups the columns, fills at most half as many cells as the data. */
  private static int heading(List<List<String>> block) {
    long fullest = block.stream().mapToLong(Table::filled).max().orElseThrow();
    return IntStream.range(0, block.size())
        .filter(i -> filled(block.get(i)) * 2 > fullest)
        .findFirst()
        .orElseThrow();
  }

  private static long filled(List<String> row) {
    return row.stream()
        .filter(cell -> !cell.isBlank() && !cell.equals(LEFT) && !cell.equals(UP))
        .count();
  }

  private static boolean isWords(List<String> row) {
    return filled(row) > 1
        && row.stream()
            .noneMatch(cell -> cell.length() < LONGEST_REPEATED && NUMBER.matcher(cell).matches());
  }

  private List<String> cells(List<String> row, List<String> above) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < above.size(); i++) {
      String cell = i < row.size() ? row.get(i).strip() : "";
      cells.add(
          cell.equals(UP) && above.get(i).length() <= LONGEST_REPEATED ? above.get(i) : flat(cell));
    }
    // The guard knows a secret by the label just before it, so a wide label is repeated.
    int end = 1;
    while (end < cells.size() && cells.get(end).equals(LEFT)) {
      end++;
    }
    if (end < cells.size() && !cells.get(end).isEmpty() && isLabel(cells.getFirst())) {
      Collections.fill(cells.subList(1, end), cells.getFirst());
    }
    return cells;
  }

  private static boolean isLabel(String cell) {
    return cell.length() <= LONGEST_REPEATED && cell.chars().noneMatch(Character::isDigit);
  }

  private String flat(String cell) {
    if (cell.contains("\n" + RULE) || cell.contains("```")) {
      String label = "inner part " + (inner.size() + 1);
      inner.add(StringUtils.capitalize(label) + ":\n" + cell + "\n");
      return "[" + label + ", below]";
    }
    // A bar or a lone quote would move the columns for the guard. Citations match either form.
    String plain = cell.replace('|', '｜');
    plain = StringUtils.countMatches(plain, '"') % 2 == 0 ? plain : plain.replace('"', '”');
    return StringUtils.containsAny(plain, '\n', '\r')
        ? LINE_END.matcher(plain).replaceAll(" <br> ")
        : plain;
  }
}
