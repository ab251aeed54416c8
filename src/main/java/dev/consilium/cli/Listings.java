package dev.consilium.cli;

import static java.util.stream.Collectors.joining;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The command's plain-text tables. */
final class Listings {
  private Listings() {}

  static String experts(ExpertCatalog catalog) {
    return "Experts\n"
        + columns(catalog.experts().stream().map(e -> List.of(e.id(), e.domain())).toList())
        + "\n\nSets\n"
        + columns(
            catalog.sets().entrySet().stream()
                .map(
                    set ->
                        List.of(
                            set.getKey(),
                            set.getValue().stream().map(Expert::id).collect(joining(", "))))
                .toList());
  }

  static String columns(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> "  " + StringUtils.rightPad(row.get(i), widths[i]))
                    .collect(joining())
                    .stripTrailing())
        .collect(joining("\n"));
  }
}
