package dev.consilium.desktop.markdown;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds which items of an edited list are versions of which items before the edit. */
final class Pairing {
  /** One of the two is null for an item that was added or removed. */
  record Pair<T>(@Nullable T before, @Nullable T after) {}

  private static final Pattern WORD = Pattern.compile("[\\u2E80-\\uD7AF]|[\\p{L}\\p{N}_]+");

  private Pairing() {}

  /**
   * The pairs, in order, with the greatest total likeness. Items whose likeness is zero are never
   * paired, and what was removed comes before what was added in its place.
   */
  static <T> List<Pair<T>> of(List<T> before, List<T> after, ToDoubleBiFunction<T, T> likeness) {
    double[][] best = new double[before.size() + 1][after.size() + 1];
    for (int i = before.size() - 1; i >= 0; i--) {
      for (int j = after.size() - 1; j >= 0; j--) {
        double paired = likeness.applyAsDouble(before.get(i), after.get(j)) + best[i + 1][j + 1];
        best[i][j] = Math.max(paired, Math.max(best[i + 1][j], best[i][j + 1]));
      }
    }
    List<Pair<T>> pairs = new ArrayList<>();
    for (int i = 0, j = 0; i < before.size() || j < after.size(); ) {
      if (i < before.size() && best[i][j] == best[i + 1][j]) {
        pairs.add(new Pair<>(before.get(i++), null));
      } else if (best[i][j] == best[i][j + 1]) {
        pairs.add(new Pair<>(null, after.get(j++)));
      } else {
        pairs.add(new Pair<>(before.get(i++), after.get(j++)));
      }
    }
    return pairs;
  }

  /** How alike two texts are: 2 if they are the same, else the share of words that they share. */
  static <T> ToDoubleBiFunction<T, T> byWords(Function<T, String> text) {
    record Bag(String text, Set<String> words) {}
    IdentityHashMap<T, Bag> known = new IdentityHashMap<>();
    Function<T, Bag> bag = item -> new Bag(text.apply(item), words(text.apply(item)));
    return (first, second) -> {
      Bag one = known.computeIfAbsent(first, bag);
      Bag other = known.computeIfAbsent(second, bag);
      if (one.text().equals(other.text())) {
        return one.words().isEmpty() ? 0.5 : 2;
      }
      long shared = one.words().stream().filter(other.words()::contains).count();
      return 2.0 * shared / Math.max(1, one.words().size() + other.words().size());
    };
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(toSet());
  }
}
