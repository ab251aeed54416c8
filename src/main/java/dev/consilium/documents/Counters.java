package dev.consilium.documents;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.poi.hwpf.converter.NumberFormatter;

/** The last number at each level of one list. */
final class Counters {
  /** In the order of Word's codes for them. */
  static final List<String> FORMATS =
      List.of("decimal", "upperRoman", "lowerRoman", "upperLetter", "lowerLetter");

  private static final int LARGEST_ROMAN = 3999;

  private final NavigableMap<Integer, Integer> counts = new TreeMap<>();

  void restart(int level, int first) {
    counts.put(level, first - 1);
  }

  /**
   * Counts an item. {@code starts} gives a level's first number, and {@code restarts} says which
   * lower levels begin again.
   */
  void count(int level, IntUnaryOperator starts, IntPredicate restarts) {
    for (int upper = 0; upper <= level; upper++) {
      counts.putIfAbsent(upper, starts.applyAsInt(upper) - (upper == level ? 1 : 0));
    }
    counts.merge(level, 1, Integer::sum);
    counts.tailMap(level, false).keySet().removeIf(restarts::test);
  }

  int at(int level) {
    return counts.getOrDefault(level, 1);
  }

  /** {@code format} is a place in {@link #FORMATS}; any other gives digits. */
  static String written(int number, int format) {
    return format > 0 && format < FORMATS.size() && number > 0 && number <= LARGEST_ROMAN
        ? NumberFormatter.getNumber(number, format)
        : "" + number;
  }
}
