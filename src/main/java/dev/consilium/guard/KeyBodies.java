package dev.consilium.guard;

import java.util.regex.MatchResult;

/**
 * Masks the Base64 of a private key and nothing between its lines, which may be quotes and plus
 * signs, escapes, a log's timestamps, or code that only mentions the markers.
 */
final class KeyBodies {
  /** Room for headers such as DEK-Info, or for a log's prefix. */
  private static final int WIDEST_GAP = 240;

  private static final Regex PIECE =
      new Regex(
          "(?:\\\\++[nr]|%0[AD]|&#\\w{2,3};|(?<=\\n)\\+)|((?:[A-Za-z\\d+/=]|\\\\/|\\\\u00[23][bBdD]|%[23][BFD])++)");
  private static final Regex LINE_END = new Regex("[\\r\\n\"'\\\\]| ?-{4}|%0A|\\z");
  private static final Regex MARKER = new Regex("-{4,5} ?(BEGIN|END) ");

  private KeyBodies() {}

  static void mask(ScannedText page, int from) {
    int last = from;
    int width = 0;
    for (int at = from; at < Math.min(page.text.length(), last + WIDEST_GAP); ) {
      if (page.charAt(at) == '-' && page.has(MARKER, at)) {
        return;
      }
      MatchResult piece = page.match(PIECE, at);
      at = piece == null ? at + 1 : piece.end();
      if (piece == null || piece.group(1) == null) {
        continue;
      }
      String run = piece.group(1);
      boolean endsLine = page.has(LINE_END, at);
      boolean isFull =
          run.length() >= 32 && (endsLine || piece.start() == from || Literals.isJumbled(run));
      boolean isShort =
          width > 0
              ? endsLine && run.length() > 1 && isLast(page, run, at)
              : endsLine && run.length() >= 8 && (run.startsWith("MI") || Literals.isJumbled(run));
      if (isFull || isShort) {
        page.mask(piece.start(), at);
        last = at;
        width = run.length();
      }
    }
  }

  /** A body's last line is short, and has padding or the closing marker after it. */
  private static boolean isLast(ScannedText page, String run, int end) {
    String after = page.text.substring(end, Math.min(page.text.length(), end + WIDEST_GAP / 2));
    return after.contains("--END ")
        || (run.length() % 4 == 0 && (run.endsWith("=") || Literals.isJumbled(run)));
  }
}
