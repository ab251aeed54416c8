package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Some or all of a file's lines under their true numbers, with the stretches between them marked.
 */
public record Listing(List<Row> rows) {
  public enum Kind {
    PLAIN,
    CITED,
    GAP
  }

  /** A gap has the number of its first missing line. */
  public record Row(Kind kind, int number, String text) {}

  /** {@code total} is the length of the whole file. Lines {@code from} to {@code to} are cited. */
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
    return new Listing(rows);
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

  /** The index of the first cited row, or of the top. */
  int firstCited() {
    return IntStream.range(0, rows.size())
        .filter(i -> rows.get(i).kind() == Kind.CITED)
        .findFirst()
        .orElse(0);
  }
}
