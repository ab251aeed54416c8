package dev.consilium.repository;

import static java.util.stream.Collectors.joining;

import dev.consilium.experts.ExpertMatcher;
import dev.consilium.support.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Turns text into what the index holds: each identifier whole, and the stem of each word in it, so
 * that "retried payments" finds {@code retryPayment}. A term is a hash, which keeps the files'
 * text, and any secret in it, out of the index. One instance serves one thread.
 */
final class Terms {
  private static final int LONGEST_IDENTIFIER = 80;
  private static final int MOST_REMEMBERED = 50_000;

  /** The words in which advice is asked are rare in code, so they would count the most. */
  private static final Set<String> STOP_WORDS =
      Stream.of(
              Resources.text(ExpertMatcher.class, "stopwords.txt"),
              Resources.text(Terms.class, "advice-words.txt"))
          .flatMap(list -> Stream.of(StringUtils.split(list)))
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern NEIGHBOURS = Pattern.compile("\\b(\\p{L}++)[ -](?=(\\p{L}++))");

  private final EnglishStemmer stemmer = new EnglishStemmer();
  private final Map<String, int[]> byIdentifier = new HashMap<>();
  private final Map<String, Integer> byWord = new HashMap<>();

  /**
   * Each identifier of {@code text}, with how often it stands there. An ideograph is one by itself.
   */
  static Map<String, Integer> identifiers(String text) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    forEachIdentifier(text, identifier -> counts.merge(identifier, 1, Integer::sum));
    return counts;
  }

  private static void forEachIdentifier(String text, Consumer<String> action) {
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      char next = at < text.length() ? text.charAt(at) : ' ';
      boolean alone = next > 0x2E7F && Character.isIdeographic(next);
      if (alone || !(next == '_' || Character.isLetterOrDigit(next))) {
        if (at - start > 1 && at - start <= LONGEST_IDENTIFIER) {
          action.accept(text.substring(start, at));
        }
        if (alone) {
          action.accept(String.valueOf(next));
        }
        start = at + 1;
      }
    }
  }

  /**
   * The terms of a question, without the words that every question has. Two neighbours also count
   * as a name, so that "secret key" prefers {@code SECRET_KEY}.
   */
  Set<Integer> ofQuestion(String text) {
    Stream<String> words = identifiers(text).keySet().stream().filter(word -> !isCommon(word));
    Stream<String> names =
        NEIGHBOURS
            .matcher(text)
            .results()
            .filter(pair -> !isCommon(pair.group(1)) && !isCommon(pair.group(2)))
            .map(pair -> pair.group(1) + "_" + pair.group(2));
    return ofText(Stream.concat(words, names).collect(joining(" ")));
  }

  static boolean isCommon(String word) {
    return STOP_WORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  Set<Integer> ofText(String text) {
    return counted(text).keySet();
  }

  /** Those of {@code sought} that {@code text} has. */
  List<Integer> among(Set<Integer> sought, String text) {
    List<Integer> found = new ArrayList<>();
    forEachIdentifier(
        text,
        identifier -> {
          for (int term : of(identifier)) {
            if (sought.contains(term) && !found.contains(term)) {
              found.add(term);
            }
          }
        });
    return found;
  }

  /** Each term of {@code text}, with how often it stands there. */
  Map<Integer, Integer> counted(String text) {
    Map<String, Integer> identifiers = identifiers(text);
    Map<Integer, Integer> counts = HashMap.newHashMap(2 * identifiers.size());
    identifiers.forEach(
        (identifier, count) -> {
          for (int term : of(identifier)) {
            counts.merge(term, count, Integer::sum);
          }
        });
    return counts;
  }

  /** The terms that a file must have if {@code text} stands in it, perhaps inside a longer name. */
  Set<Integer> required(String text) {
    return identifiers(text).keySet().stream()
        .flatMap(each -> words(each).stream())
        .map(this::stem)
        .collect(Collectors.toSet());
  }

  private int[] of(String identifier) {
    if (byIdentifier.size() > MOST_REMEMBERED) {
      byIdentifier.clear();
    }
    if (byWord.size() > MOST_REMEMBERED) {
      byWord.clear();
    }
    return byIdentifier.computeIfAbsent(
        identifier,
        _ -> {
          List<String> words = words(identifier);
          int[] terms = new int[words.size() + (words.size() > 1 ? 1 : 0)];
          Arrays.setAll(
              terms,
              i -> i < words.size() ? stem(words.get(i)) : String.join(" ", words).hashCode());
          return terms;
        });
  }

  private static List<String> words(String identifier) {
    List<String> words = new ArrayList<>();
    for (String part : StringUtils.splitByCharacterTypeCamelCase(identifier)) {
      if (part.charAt(0) != '_') {
        words.add(part.toLowerCase(Locale.ROOT));
      }
    }
    return words;
  }

  private int stem(String word) {
    return byWord.computeIfAbsent(
        word,
        _ -> {
          stemmer.setCurrent(word);
          stemmer.stem();
          return stemmer.getCurrent().hashCode();
        });
  }
}
