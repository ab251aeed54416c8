package dev.consilium.guard;

import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;

/** Reads the value of a name to its end, in whatever syntax, and masks it if it is a literal. */
record Value(ScannedText page, Name name) {
  private static final int LONGEST_STRING = 20_000;

  private static final Regex OPENING =
      new Regex(
          "(?:\\(\\s{0,60}+|\\[\\]byte\\(|\\\\?\\r?\\n[ \\t]{1,60}+)?(?:[bBrRuUfLNE@]|br|rb|u8)?"
              + "(\"\"\"|'''|\\\\{0,3}[\"']|`|&quot;|[“‘])");
  private static final Regex JOINED =
      new Regex("\\s{0,60}+(?:[+.\\\\]|->)\\s{0,60}+|\\r?\\n {1,60}+");
  private static final Regex CONCATENATION =
      new Regex("\\s?[+.,;)]\\s.*|\\s?[+.]\\$?\\w.*[+.(]\\s?");
  private static final Regex ELEMENT =
      new Regex("\\s{0,80}+(?:<!\\[CDATA\\[(.{1,400}?)]]>|([^<\\r\\n]{1,8000}+))\\s{0,80}+</");
  private static final Regex ANCHOR = new Regex("&[\\w-]{1,40}+ ++(?=\\S)|!!\\w++ ++");
  private static final Regex ITEM = new Regex("[\\[,]\\s{0,60}+(?=[\"'])");

  /** Returns where the string ends, or -1 if none starts at {@code at}. */
  int quoted(int at) {
    MatchResult string = page.match(OPENING, at);
    // The quotation mark in "password=" + given ends a string, and starts none.
    if (string == null
        || (!Character.isLetterOrDigit(page.charAt(at + 1))
            && page.openQuote(at) == page.charAt(at))) {
      return -1;
    }
    int close = close(string);
    if (close < 0) {
      return -1;
    }
    String value = page.text.substring(string.end(), close);
    if (!CONCATENATION.matches(value) && name.hides(value.strip(), page.kind)) {
      page.mask(string.end(), close);
      maskJoined(close + string.group(1).length());
    }
    return close + string.group(1).length();
  }

  private void maskJoined(int after) {
    for (int joint = page.end(JOINED, after); joint >= 0; ) {
      MatchResult next = page.match(OPENING, joint);
      int close = next == null ? -1 : close(next);
      if (next == null || close < 0 || page.charAt(close + 1) == ':') {
        return;
      }
      page.mask(next.end(), close);
      joint = page.end(JOINED, close + next.group(1).length());
    }
  }

  private int close(MatchResult opening) {
    String mark = StringUtils.replaceChars(opening.group(1), "“‘", "”’");
    boolean spansLines = mark.equals("\"\"\"") || mark.equals("'''");
    int longest = mark.equals(opening.group(1)) ? LONGEST_STRING : ScannedText.REACH;
    int limit = Math.min(page.text.length(), opening.end() + longest);
    for (int at = opening.end(); at < limit && (spansLines || !page.endsLine(at)); at++) {
      if (mark.equals("'") && page.text.startsWith("''", at) && at > opening.end()) {
        at++;
      } else if (page.text.startsWith(mark, at)) {
        return at;
      } else if (page.charAt(at) == '\\' && !page.endsLine(at + 2)) {
        at++;
      }
    }
    return -1;
  }

  void element(int at) {
    MatchResult element = page.match(ELEMENT, at);
    if (element != null) {
      int group = element.group(1) == null ? 2 : 1;
      if (name.hides(element.group(group).strip(), page.kind)) {
        page.mask(element.start(group), element.end(group));
      }
    }
  }

  /** An argument of a command, or a word in a sentence. */
  void word(int at) {
    if (quoted(at) < 0) {
      new BareValue(page, name, at).word();
    }
  }

  /** What follows = or : after the name that starts at {@code start}. */
  void assigned(int start, int from) {
    int at = Math.max(from, page.end(ANCHOR, from));
    if (page.charAt(at) == '[' && page.has(ITEM, at)) {
      Value item = new Value(page, name.weakened());
      for (int next = page.end(ITEM, at); next >= 0; ) {
        int end = item.quoted(next);
        next = end < 0 ? -1 : page.end(ITEM, end);
      }
    } else if (quoted(at) < 0 && !Blocks.below(page, name, at)) {
      new BareValue(page, name, at).assigned(start);
    }
  }
}
