package dev.consilium.panel.steps;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A little under the first take's length. A writer fills any more room, with lesser points. */
final class AnswerLength {
  private static final int PERCENT = 95;

  /** A short first take may be short because it is wrong. */
  private static final int LEAST_WORDS = 400;

  private static final int LEAST_CHARACTERS = 1000;

  /** Of the scripts that put no space between words. */
  private static final Pattern UNSPACED_LETTER =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]");

  private AnswerLength() {}

  /** Such as "600 words". */
  static String most(String firstTake) {
    int words = StringUtils.split(firstTake).length;
    return UNSPACED_LETTER.matcher(firstTake).results().count() > words
        ? Math.max(LEAST_CHARACTERS, firstTake.length() * PERCENT / 100) + " characters"
        : Math.max(LEAST_WORDS, words * PERCENT / 100) + " words";
  }
}
