package dev.consilium.guard;

import java.util.BitSet;
import java.util.List;

/**
 * A text with its diffs read as the files before or after the change. In the diff itself, a sign
 * and the other side's lines come between a name and its value.
 */
final class DiffSide {
  /** After its second @@, Git repeats the line that opens the block, which is read too. */
  private static final Regex HUNK =
      new Regex("@@ -[\\d,]{1,20}+ \\+[\\d,]{1,20}+ @@ ?|```(?:diff|patch)(?=[\\r\\n])");

  private static final Regex HUNK_LINE =
      new Regex("(?!--- [^\\n]*+\\n\\+\\+\\+ |\\+\\+\\+ [ab]/)[ +\\\\\\r\\n-]");

  private final ScannedText whole;
  private final BitSet kept = new BitSet();

  private DiffSide(ScannedText whole, char otherSign) {
    this.whole = whole;
    boolean isInHunk = false;
    for (int line = 0, next; line < whole.text.length(); line = next) {
      next = whole.nextLine(line);
      char sign = whole.charAt(line);
      isInHunk = isInHunk && whole.has(HUNK_LINE, line);
      if (!isInHunk) {
        int heading = whole.end(HUNK, line);
        isInHunk = heading >= 0;
        kept.set(isInHunk && sign == '@' ? heading : line, next);
      } else if (sign != otherSign && sign != '\\') {
        kept.set(whole.endsLine(line) ? line : line + 1, next);
      }
    }
  }

  /** Both sides, or none if the text holds no diff. */
  static List<DiffSide> of(ScannedText whole) {
    for (int line = 0; line < whole.text.length(); line = whole.nextLine(line)) {
      if (whole.has(HUNK, line)) {
        return List.of(new DiffSide(whole, '+'), new DiffSide(whole, '-'));
      }
    }
    return List.of();
  }

  String text() {
    StringBuilder text = new StringBuilder(kept.cardinality());
    kept.stream().forEach(at -> text.append(whole.charAt(at)));
    return text.toString();
  }

  /** Masks in the whole text what is masked in a scan of {@link #text}. */
  void copyMasks(ScannedText scanned) {
    for (int i = 0, at = kept.nextSetBit(0); at >= 0; i++, at = kept.nextSetBit(at + 1)) {
      if (scanned.isMasked(i)) {
        whole.mask(at, at + 1);
      }
    }
  }
}
