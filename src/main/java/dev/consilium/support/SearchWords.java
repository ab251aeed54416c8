package dev.consilium.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;

/**
 * The words of a search. Each matches any word that starts with it, whatever the case and accents.
 */
public final class SearchWords {
  public static final Analyzer ANALYZER = analyzer();

  private static final int MOST = 32;

  private final List<String> words;

  public SearchWords(String typed) {
    words = Term.in(typed, ANALYZER).stream().map(Term::word).distinct().limit(MOST).toList();
  }

  private static Analyzer analyzer() {
    try {
      return CustomAnalyzer.builder()
          .withTokenizer("standard")
          .addTokenFilter("lowercase")
          .addTokenFilter("asciifolding")
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int count() {
    return words.size();
  }

  /** Each with the search's word that it matches. */
  public List<Term> in(String text) {
    return Term.in(text, ANALYZER).stream()
        .flatMap(
            token ->
                words.stream()
                    .filter(token.word()::startsWith)
                    .limit(1)
                    .map(word -> new Term(word, token.start(), token.end())))
        .toList();
  }

  public static int distinct(List<Term> hits) {
    return (int) hits.stream().map(Term::word).distinct().count();
  }
}
