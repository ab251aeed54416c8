package dev.consilium.attachments;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The numbers that a model sees before the lines of a text, as in {@code 12|ON DELETE CASCADE}. */
public final class LineNumbers {
  /** One for the number and one for the bar. */
  static final int TOKENS_PER_LINE = 2;

  /** A quotation is on one line, so it has a space or an escape where the text had a line end. */
  private static final Pattern COPIED = Pattern.compile("(?:^|\\s|\\\\n)([1-9]\\d{0,6})\\|");

  private LineNumbers() {}

  /** The lines, numbered from {@code first}. */
  public static String added(List<String> lines, int first) {
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (first + i) + "|" + lines.get(i))
        .collect(joining("\n"));
  }

  /** The number that a quotation starts with. */
  static OptionalInt first(String quotation) {
    Matcher number = COPIED.matcher(quotation);
    return number.lookingAt()
        ? OptionalInt.of(Integer.parseInt(number.group(1)))
        : OptionalInt.empty();
  }

  /**
   * The quotation without the numbers that were copied into it. One that is not the number of the
   * words after it is data, and stays.
   */
  static String removed(String quotation, Haystack text) {
    String[] words = COPIED.split(quotation, -1);
    List<MatchResult> numbers = COPIED.matcher(quotation).results().toList();
    for (int i = 0; i < numbers.size(); i++) {
      int line = Integer.parseInt(numbers.get(i).group(1));
      if (!Haystack.pieces(words[i + 1]).isEmpty() && text.placeOf(words[i + 1], line) != line) {
        return quotation;
      }
    }
    String bare = String.join(" ", words).strip();
    return Haystack.pieces(bare).isEmpty() ? quotation : bare;
  }
}
