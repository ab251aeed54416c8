package dev.consilium.support;

import java.util.regex.Pattern;

/**
 * The characters that act on a terminal or reorder what a reader sees. Line feeds and tabs are not
 * among them, nor are the joiners and direction marks that Persian, Hebrew and emoji are spelt
 * with.
 */
public final class Controls {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u206F&&[^\\n\\t]]");

  private Controls() {}

  public static String removed(String text) {
    return CONTROL.matcher(text).replaceAll("");
  }

  /** JSON keeps its control characters, as escapes. */
  public static String escaped(String json) {
    return CONTROL
        .matcher(json.replace("\r\n", "\n"))
        .replaceAll(control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
  }

  static boolean includes(int codePoint) {
    return Character.isValidCodePoint(codePoint)
        && CONTROL.matcher(Character.toString(codePoint)).matches();
  }
}
