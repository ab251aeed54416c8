package dev.consilium.cli;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jline.utils.AttributedString;

/** Breaks styled text between words, by a terminal's cells. */
final class WordWrap {
  private WordWrap() {}

  /**
   * A word that is longer than a line is left whole, so that a path or an address can still be
   * copied.
   */
  static List<AttributedString> lines(AttributedString text, int width) {
    List<AttributedString> lines = new ArrayList<>();
    String plain = text.toString();
    BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
    breaks.setText(plain);
    int start = 0;
    int fits = 0;
    for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
      char last = plain.charAt(end - 1);
      // Java would also break after a hyphen, inside --option.
      if (end < plain.length() && last < 0x2E80 && !Character.isWhitespace(last)) {
        continue;
      }
      if (fits > start && trimmed(text, start, end).columnLength() > width) {
        lines.add(trimmed(text, start, fits));
        start = fits;
      }
      fits = end;
      if (last == '\n' || end == plain.length()) {
        lines.add(trimmed(text, start, end));
        start = end;
      }
    }
    return lines;
  }

  private static AttributedString trimmed(AttributedString text, int start, int end) {
    int last = end;
    while (last > start && Character.isWhitespace(text.charAt(last - 1))) {
      last--;
    }
    return text.subSequence(start, last);
  }
}
