package dev.consilium.repository;

import dev.consilium.attachments.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Picks the part of each well-ranked file that has the most telling terms together. */
final class Passages {
  private static final int MOST_LINES_READ = 20_000;

  private final Sources sources;
  private final Ranking ranking;
  private final Terms terms = new Terms();

  Passages(Sources sources, Ranking ranking) {
    this.sources = sources;
    this.ranking = ranking;
  }

  /**
   * About {@code length} lines of each of {@code paths} in turn, while {@code room} tokens last.
   */
  List<Excerpt> of(List<String> paths, int length, int room) {
    List<Excerpt> found = new ArrayList<>();
    int each = 16 * length;
    int left = room;
    for (Iterator<String> next = paths.iterator();
        next.hasNext() && left > Math.min(room, each) / 3; ) {
      Excerpt best = best(sources.read(next.next()), length).within(Math.min(left, each));
      if (!best.lines().isEmpty()) {
        found.add(best);
        left -= best.tokens();
      }
    }
    return found;
  }

  private Excerpt best(Sources.Source source, int length) {
    List<List<Integer>> lines =
        source.lines().stream()
            .limit(MOST_LINES_READ)
            .map(
                line -> terms.ofText(line).stream().filter(ranking.weights()::containsKey).toList())
            .toList();
    Map<Integer, Integer> inWindow = new HashMap<>();
    double most = 0;
    int end = 0;
    // The window is the passage without the lines that lead into it and out of it.
    int window = length * 2 / 3;
    for (int at = 0; at < lines.size(); at++) {
      lines.get(at).forEach(term -> inWindow.merge(term, 1, Integer::sum));
      if (at >= window) {
        lines
            .get(at - window)
            .forEach(term -> inWindow.merge(term, -1, (count, _) -> count == 1 ? null : count - 1));
      }
      double score = lines.get(at).isEmpty() ? 0 : score(inWindow);
      if (score > most) {
        most = score;
        end = at + 1;
      }
    }
    int first = source.lines().size() <= length ? 1 : Math.max(1, end - window - length / 10);
    return source.part(first, first + length - 1);
  }

  private double score(Map<Integer, Integer> counts) {
    double score = 0;
    for (Map.Entry<Integer, Integer> term : counts.entrySet()) {
      score +=
          ranking.weights().getOrDefault(term.getKey(), 0.0) * (1 + Math.log(term.getValue()) / 4);
    }
    return score;
  }
}
