package dev.consilium.guard;

/** Secrets that are known by their position among a function's arguments. */
final class Calls {
  private static final Regex OPENING = new Regex(" ?\\(");
  private static final Regex STRING = new Regex("([\"'`])(?:\\\\.|(?!\\1)[^\\\\\\n]){0,400}+\\1");
  private static final Regex LEAD = new Regex("\\s{0,60}+(?:key ?[=:] ?)?");

  private Calls() {}

  /** Masks a string at {@code position}, counted from 1, if a call opens at {@code nameEnd}. */
  static void argument(ScannedText page, int nameEnd, int position) {
    int at = page.end(OPENING, nameEnd);
    if (at < 0) {
      return;
    }
    for (int depth = 0, current = 1; current < position; ) {
      char c = page.charAt(at);
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (depth < 0 || at > nameEnd + ScannedText.REACH) {
        return;
      }
      current += c == ',' && depth == 0 ? 1 : 0;
      at = Math.max(at + 1, page.end(STRING, at));
    }
    new Value(page, Name.CERTAIN).quoted(page.end(LEAD, at));
  }
}
