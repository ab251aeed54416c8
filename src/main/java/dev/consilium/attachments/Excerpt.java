package dev.consilium.attachments;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.consilium.models.Tokens;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Consecutive lines of a repository's file, masked, as a model was given them.
 *
 * @param first the number of the first line, from 1
 * @param total how many lines the file has
 */
public record Excerpt(String file, int first, List<String> lines, int total) {
  /** Follows the name of a file as it was before a change. */
  public static final String BEFORE = " (before)";

  private static final int FRAME_TOKENS = 15;

  public int last() {
    return first + lines.size() - 1;
  }

  public boolean isWhole() {
    return first == 1 && last() == total;
  }

  public boolean holds(int from, int to) {
    return first <= from && to <= last();
  }

  /** Those of its lines that are from {@code from} to {@code to}. */
  public Excerpt part(int from, int to) {
    int start = Math.clamp(from, first, last() + 1);
    return new Excerpt(
        file,
        start,
        List.copyOf(lines.subList(start - first, Math.clamp(to, start - 1, last()) - first + 1)),
        total);
  }

  /** As many of its first lines as fit {@code room} tokens. */
  public Excerpt within(int room) {
    int count = 0;
    for (int left = room - FRAME_TOKENS;
        count < lines.size() && (left -= tokens(lines.get(count))) >= 0; ) {
      count++;
    }
    return part(first, first + count - 1);
  }

  public int tokens() {
    return FRAME_TOKENS + lines.stream().mapToInt(Excerpt::tokens).sum();
  }

  private static int tokens(String line) {
    return Tokens.estimate(line) + LineNumbers.TOKENS_PER_LINE;
  }

  /** Such as "12" or "12-40". */
  public String range() {
    return first + (last() > first ? "-" + last() : "");
  }

  /** The same lines with none twice, and neighbours joined. Files keep their order. */
  public static List<Excerpt> merged(Collection<Excerpt> excerpts) {
    List<Excerpt> merged = new ArrayList<>();
    for (List<Excerpt> ofFile : byFile(excerpts).values()) {
      int start = merged.size();
      for (Excerpt next : ofFile.stream().sorted(comparingInt(Excerpt::first)).toList()) {
        // Lines that differ were read before and after an edit, and both are kept.
        if (merged.size() > start && merged.getLast().leadsInto(next)) {
          Excerpt known = merged.removeLast();
          merged.add(
              new Excerpt(
                  known.file,
                  known.first,
                  Stream.concat(
                          known.lines.stream(),
                          next.part(known.last() + 1, next.last()).lines.stream())
                      .toList(),
                  known.total));
        } else {
          merged.add(next);
        }
      }
    }
    return merged;
  }

  private boolean leadsInto(Excerpt next) {
    return next.first <= last() + 1
        && part(next.first, next.last()).lines.equals(next.part(first, last()).lines);
  }

  public static Map<String, List<Excerpt>> byFile(Collection<Excerpt> excerpts) {
    return excerpts.stream()
        .filter(each -> !each.lines.isEmpty())
        .collect(Collectors.groupingBy(Excerpt::file, LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * For a prompt's template: each file's {@code path}, the {@code total} of its lines, and its
   * numbered {@code text}.
   */
  public static List<Map<String, Object>> quoted(
      Collection<Excerpt> excerpts, UnaryOperator<String> quote) {
    return byFile(merged(excerpts)).values().stream()
        .map(
            parts ->
                Map.<String, Object>of(
                    "path", Names.safe(parts.getFirst().file),
                    "total", parts.getFirst().total,
                    "text", quote.apply(numbered(parts))))
        .toList();
  }

  /** The excerpts of one file, with a number before each line and a mark for each gap. */
  public static String numbered(List<Excerpt> parts) {
    return parts.stream()
        .map(part -> LineNumbers.added(part.lines, part.first))
        .collect(joining("\n…\n"));
  }
}
