package dev.consilium.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * The words of a search. Each matches any word that starts with it, whatever the case and accents.
 */
public final class SearchWords {
  public static final Analyzer ANALYZER = analyzer();

  private static final int MOST = 32;

  public record Hit(String word, int start, int end) {}

  private final List<String> words;

  public SearchWords(String typed) {
    words = tokens(typed).stream().map(Hit::word).distinct().limit(MOST).toList();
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
  public List<Hit> in(String text) {
    return tokens(text).stream()
        .flatMap(
            token ->
                words.stream()
                    .filter(token.word()::startsWith)
                    .limit(1)
                    .map(word -> new Hit(word, token.start(), token.end())))
        .toList();
  }

  public static int distinct(List<Hit> hits) {
    return (int) hits.stream().map(Hit::word).distinct().count();
  }

  private static List<Hit> tokens(String text) {
    List<Hit> tokens = new ArrayList<>();
    try (TokenStream stream = ANALYZER.tokenStream("", text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offset = stream.addAttribute(OffsetAttribute.class);
      for (stream.reset(); stream.incrementToken(); ) {
        tokens.add(new Hit(term.toString(), offset.startOffset(), offset.endOffset()));
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tokens;
  }
}
