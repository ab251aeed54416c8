package dev.consilium.support;

import java.util.function.IntFunction;

/**
 * The characters that act on a terminal or reorder what a reader sees. Line feeds and tabs are not
 * among them, nor are the joiners and direction marks that Persian, Hebrew and emoji are spelt
 * with.
 */
public final class Controls {
  private Controls() {}

  public static String removed(String text) {
    return replaced(text, _ -> "");
  }

  /** JSON keeps its control characters, as escapes. */
  public static String escaped(String json) {
    return replaced(json.replace("\r\n", "\n"), control -> "\\u%04x".formatted(control));
  }

  static boolean includes(int c) {
    return c < 0x202A
        ? Character.isISOControl(c) && c != '\n' && c != '\t'
        : c <= 0x202E || (c >= 0x2066 && c <= 0x206F);
  }

  /** No pattern, since all text passes through here several times on its way to a reader. */
  private static String replaced(String text, IntFunction<String> replacement) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int at = 0; at < text.length(); at++) {
      if (includes(text.charAt(at))) {
        result.append(text, done, at).append(replacement.apply(text.charAt(at)));
        done = at + 1;
      }
    }
    return done == 0 ? text : result.append(text, done, text.length()).toString();
  }
}
