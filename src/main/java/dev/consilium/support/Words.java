package dev.consilium.support;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Small pieces of English that every front end shares. */
public final class Words {
  private Words() {}

  /** "1 vote", "1,200 votes". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** How many words it has. */
  public static int in(String text) {
    return StringUtils.split(text).length;
  }

  public static String number(long number) {
    return String.format(Locale.US, "%,d", number);
  }

  /** "a", "a or b", "a, b or c". */
  public static String list(List<String> items, String conjunction) {
    if (items.size() < 2) {
      return String.join("", items);
    }
    return String.join(", ", items.subList(0, items.size() - 1))
        + " "
        + conjunction
        + " "
        + items.getLast();
  }

  /** Dollars, with enough decimals that a cheap run does not read as free. */
  public static String dollars(double amount) {
    return String.format(Locale.US, amount > 0 && amount < 0.01 ? "$%.4f" : "$%.2f", amount);
  }

  /** "0:42", "12:05". */
  public static String clock(Duration time) {
    return String.format(Locale.US, "%d:%02d", time.toMinutes(), time.toSecondsPart());
  }

  /** {@code text} on one line, with no control characters. */
  public static String line(String text) {
    // Some controls part words, so they become spaces first.
    return StringUtils.normalizeSpace(Controls.removed(StringUtils.normalizeSpace(text)));
  }

  /** The start of {@code text} on one line, never cut inside a character. */
  public static String excerpt(String text, int length) {
    String line = line(StringUtils.left(text.strip(), length * 8));
    return line.codePointCount(0, line.length()) <= length
        ? line
        : line.substring(0, line.offsetByCodePoints(0, length - 1)).stripTrailing() + "…";
  }

  public static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** "about 6 minutes". */
  public static String roughly(Duration time) {
    long minutes = Math.max(1, Math.round(time.toSeconds() / 60.0));
    return "about " + count(minutes > 20 ? Math.round(minutes / 5.0) * 5 : minutes, "minute");
  }

  /**
   * The start of {@code text}, marked if that is not all of it, and never cut inside a character.
   */
  public static String abridged(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + " [abridged]";
  }

  /** A file's name on one line, with its spaces as they are. */
  public static String path(String name) {
    return Controls.removed(name).replaceAll("\\s", " ");
  }
}
