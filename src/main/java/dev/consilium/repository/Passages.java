package dev.consilium.repository;

import static java.util.Comparator.comparingDouble;

import dev.consilium.attachments.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the part of each well-ranked file that has the most telling terms together. */
final class Passages {
  private static final int MOST_LINES_READ = 20_000;
  private static final int MOST_COMPARED = 16;
  private static final int LONGEST_NOTICE = 40;
  private static final Pattern COMMENT = Pattern.compile("\\s*+(?:/?\\*|//|#(?![a-z])|--|;|<!--)");
  private static final Pattern LEGAL =
      Pattern.compile("(?i)licen[cs]e|copyright|warrant|\\bliab|\\bdamage");

  private record Passage(Excerpt excerpt, double score) {}

  private final Sources sources;
  private final Ranking ranking;

  Passages(Sources sources, Ranking ranking) {
    this.sources = sources;
    this.ranking = ranking;
  }

  /**
   * About {@code length} lines of each of {@code paths} in turn, while {@code room} tokens last.
   */
  List<Excerpt> of(List<String> paths, int length, int room) {
    return fitted(paths.stream().map(path -> best(sources.read(path), length)), length, room);
  }

  /**
   * As {@link #of}, best first. A long file can rank well by words that never meet in it, so its
   * passage counts too, and one with less than {@code share} of the best score is left out.
   */
  List<Excerpt> bestOf(List<String> paths, int length, int room, double share) {
    List<Sources.Source> files = paths.stream().limit(MOST_COMPARED).map(sources::read).toList();
    List<Passage> found =
        files.parallelStream()
            .map(file -> best(file, length))
            .filter(passage -> passage.score() > 0)
            .sorted(comparingDouble(Passage::score).reversed())
            .toList();
    return fitted(
        found.stream().filter(passage -> passage.score() >= share * found.getFirst().score()),
        length,
        room);
  }

  private static List<Excerpt> fitted(Stream<Passage> passages, int length, int room) {
    List<Excerpt> found = new ArrayList<>();
    int each = 16 * length;
    int left = room;
    for (Iterator<Passage> next = passages.iterator();
        left > Math.min(room, each) / 3 && next.hasNext(); ) {
      Excerpt part = next.next().excerpt().within(Math.min(left, each));
      if (!part.lines().isEmpty()) {
        found.add(part);
        left -= part.tokens();
      }
    }
    return found;
  }

  private Passage best(Sources.Source source, int length) {
    Terms terms = new Terms();
    int notice = Ranking.isLegal(ranking.weights().keySet()) ? 0 : noticeLength(source.lines());
    List<List<Integer>> lines =
        source.lines().stream()
            .limit(MOST_LINES_READ)
            .map(line -> terms.among(ranking.weights().keySet(), line))
            .toList();
    Map<Integer, Integer> inWindow = new HashMap<>();
    double most = 0;
    int end = 0;
    // The window is the passage without the lines that lead into it and out of it.
    int window = length * 2 / 3;
    for (int at = notice; at < lines.size(); at++) {
      lines.get(at).forEach(term -> inWindow.merge(term, 1, Integer::sum));
      if (at - window >= notice) {
        lines
            .get(at - window)
            .forEach(term -> inWindow.merge(term, -1, (count, _) -> count == 1 ? null : count - 1));
      }
      // Terms that share a line belong together more surely than those that share a window.
      double score =
          lines.get(at).isEmpty()
              ? 0
              : score(inWindow) + lines.get(at).stream().mapToDouble(this::weight).sum();
      if (score > most) {
        most = score;
        end = at + 1;
      }
    }
    int first =
        source.lines().size() <= length ? 1 : Math.max(notice + 1, end - window - length / 10);
    return new Passage(
        source.part(first, first + length - 1),
        most * ranking.scores().getOrDefault(source.path(), 0f));
  }

  /** How many lines a licence takes of the comment that opens a file. */
  private static int noticeLength(List<String> lines) {
    int length = 0;
    for (int at = 0; at < Math.min(lines.size() - 1, LONGEST_NOTICE); at++) {
      if (!lines.get(at).isBlank() && !COMMENT.matcher(lines.get(at)).lookingAt()) {
        break;
      }
      if (LEGAL.matcher(lines.get(at)).find()) {
        length = at + 1;
      }
    }
    return length;
  }

  private double weight(int term) {
    return ranking.weights().getOrDefault(term, 0.0);
  }

  private double score(Map<Integer, Integer> counts) {
    double score = 0;
    for (Map.Entry<Integer, Integer> term : counts.entrySet()) {
      score += weight(term.getKey()) * (1 + Math.log(term.getValue()) / 4);
    }
    return score;
  }
}
