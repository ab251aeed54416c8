package dev.consilium.guard;

import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Finds every keyword in one pass, so that a rule runs only where it could match. */
final class Keywords {
  interface Rule {
    void apply(ScannedText page, int at);
  }

  private record Entry(String keyword, Rule rule) {}

  /**
   * By the low five bits of a keyword's first two characters, which are the same in either case.
   */
  private final Entry[][] entries = new Entry[1 << 10][0];

  /** The rule is not run inside what is masked already. */
  void add(List<String> keywords, Rule rule) {
    addEverywhere(
        keywords,
        (page, at) -> {
          if (!page.isMasked(at)) {
            rule.apply(page, at);
          }
        });
  }

  void addEverywhere(List<String> keywords, Rule rule) {
    for (String keyword : keywords) {
      int slot = slot(keyword, 0);
      entries[slot] = ArrayUtils.add(entries[slot], new Entry(keyword, rule));
    }
  }

  void scan(ScannedText page) {
    String text = page.text;
    for (int at = 0; at + 1 < text.length(); at++) {
      for (Entry entry : entries[slot(text, at)]) {
        if (startsAt(text, at, entry.keyword)) {
          entry.rule.apply(page, at);
        }
      }
    }
  }

  private static boolean startsAt(String text, int at, String keyword) {
    if (at + keyword.length() > text.length()) {
      return false;
    }
    for (int i = keyword.length() - 1; i >= 0; i--) {
      if ((text.charAt(at + i) | ' ') != (keyword.charAt(i) | ' ')) {
        return false;
      }
    }
    return true;
  }

  private static int slot(String text, int at) {
    return (text.charAt(at) & 31) << 5 | (text.charAt(at + 1) & 31);
  }
}
