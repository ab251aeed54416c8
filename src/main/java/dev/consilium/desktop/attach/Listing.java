package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Some or all of a file's lines under their true numbers, with the stretches between them marked.
 *
 * @param start the index of the row that it opens at
 */
public record Listing(List<Row> rows, int start) {
  public enum Kind {
    PLAIN,
    CITED,
    GAP
  }

  /** A gap has the number of its first missing line. */
  public record Row(Kind kind, int number, String text) {}

  /**
   * {@code total} is the length of the whole file. It opens at line {@code from}, and the lines
   * from there to {@code to}, if any, are cited.
   */
  public static Listing of(SortedMap<Integer, String> lines, int total, int from, int to) {
    List<Row> rows = new ArrayList<>();
    int next = 1;
    for (Map.Entry<Integer, String> line : lines.entrySet()) {
      int number = line.getKey();
      gap(next, number - 1).ifPresent(rows::add);
      rows.add(
          new Row(
              number >= from && number <= to ? Kind.CITED : Kind.PLAIN, number, line.getValue()));
      next = number + 1;
    }
    gap(next, total).ifPresent(rows::add);
    return new Listing(
        rows, (int) Math.max(0, rows.stream().filter(row -> row.number() <= from).count() - 1));
  }

  static Listing of(List<String> whole, int from, int to) {
    SortedMap<Integer, String> lines = new TreeMap<>();
    whole.forEach(line -> lines.put(lines.size() + 1, line));
    return of(lines, whole.size(), from, to);
  }

  private static Optional<Row> gap(int first, int last) {
    if (first > last) {
      return Optional.empty();
    }
    return Optional.of(
        new Row(
            Kind.GAP,
            first,
            first == last
                ? Messages.get("listing.gapOfOne", first)
                : Messages.get("listing.gap", first, last)));
  }
}
