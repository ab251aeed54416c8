package dev.consilium.experts;

import dev.consilium.support.Resources;
import dev.consilium.support.Term;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.en.EnglishAnalyzer;

/** Ranks experts for a question by TF-IDF over the stemmed words of their tags and briefs. */
public final class ExpertMatcher {
  /** A brief has many incidental words; a tag was chosen. */
  private static final double BRIEF_WEIGHT = 0.12;

  /** A little less than one tag that two experts share. */
  private static final double THRESHOLD = 0.6;

  /** A long question brushes against everyone, so each must also come near the best. */
  private static final double SHARE_OF_BEST = 0.4;

  private static final Analyzer ENGLISH =
      new EnglishAnalyzer(
          new CharArraySet(
              List.of(StringUtils.split(Resources.text(ExpertMatcher.class, "stopwords.txt"))),
              true));

  private record Word(String stem, String written) {}

  private final Map<Expert, Map<String, Double>> weights = new LinkedHashMap<>();

  /** For each term, how many experts have it; a mention in a brief counts for little. */
  private final Map<String, Double> spread = new HashMap<>();

  public ExpertMatcher(List<Expert> experts) {
    for (Expert expert : experts) {
      Map<String, Double> terms = new HashMap<>();
      words(expert.brief()).forEach(word -> terms.put(word.stem(), BRIEF_WEIGHT));
      for (String tag : Stream.concat(Stream.of(expert.label()), expert.tags().stream()).toList()) {
        // A tag of several words counts when its last two come together.
        List<Word> words = words(tag);
        if (!words.isEmpty()) {
          terms.put(withPairs(words).getLast().stem(), 1.0);
        }
      }
      weights.put(expert, terms);
      terms.forEach((term, weight) -> spread.merge(term, weight, Double::sum));
    }
  }

  /** Every expert, best first. */
  public List<Relevance> rank(String question) {
    Map<String, List<Word>> asked =
        withPairs(words(question)).stream()
            .collect(Collectors.groupingBy(Word::stem, LinkedHashMap::new, Collectors.toList()));
    return weights.entrySet().stream()
        .map(expert -> relevance(expert.getKey(), expert.getValue(), asked))
        .sorted(Comparator.comparingDouble(Relevance::score).reversed())
        .toList();
  }

  private Relevance relevance(
      Expert expert, Map<String, Double> terms, Map<String, List<Word>> asked) {
    Map<String, Double> parts = new LinkedHashMap<>();
    asked.forEach(
        (stem, uses) -> {
          if (terms.containsKey(stem)) {
            double rarity =
                Math.log(1 + weights.size() / Math.max(1, spread.getOrDefault(stem, 1.0)))
                    / Math.log(1 + weights.size());
            parts.put(
                uses.getFirst().written(), terms.get(stem) * rarity * (1 + Math.log(uses.size())));
          }
        });
    double strongest = parts.values().stream().mapToDouble(part -> part).max().orElse(0);
    return new Relevance(
        expert.id(),
        parts.values().stream().mapToDouble(part -> part).sum(),
        parts.entrySet().stream()
            .filter(part -> part.getValue() * 3 >= strongest)
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .limit(4)
            .map(Map.Entry::getKey)
            .toList());
  }

  /** Those above the threshold; none, if the question is about nothing that they know. */
  public List<Relevance> relevant(String question) {
    List<Relevance> ranked = rank(question);
    return ranked.stream()
        .filter(r -> r.score() >= Math.max(THRESHOLD, ranked.getFirst().score() * SHARE_OF_BEST))
        .toList();
  }

  /** Two to four experts for a panel; none, if the problem gives no hint. */
  public List<String> suggest(String problem) {
    int relevant = relevant(problem).size();
    return relevant == 0
        ? List.of()
        : rank(problem).stream()
            .limit(relevant == 1 ? 3 : Math.min(relevant, 4))
            .map(Relevance::expert)
            .toList();
  }

  private static List<Word> withPairs(List<Word> words) {
    Stream<Word> pairs =
        IntStream.range(1, words.size())
            .mapToObj(
                i ->
                    new Word(
                        words.get(i - 1).stem() + " " + words.get(i).stem(),
                        words.get(i - 1).written() + " " + words.get(i).written()));
    return Stream.concat(words.stream(), pairs).toList();
  }

  private static List<Word> words(String text) {
    return Term.in(text.replaceAll("[_.]", " "), ENGLISH).stream()
        .map(term -> new Word(term.word(), text.substring(term.start(), term.end())))
        .toList();
  }
}
