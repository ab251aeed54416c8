package dev.consilium.guard;

import dev.consilium.settings.Settings;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** A text that is being read from start to end, and the parts of it that are to be masked. */
final class ScannedText {
  /** How far a rule looks along a line, which keeps time linear however long the line is. */
  static final int REACH = 400;

  private static final Regex INDENT = new Regex("[+-]?[ \\t]{0,200}+(?:- {1,9}+){0,9}+");
  private static final Regex COMMENT = new Regex("[ \\t+-]{0,200}+(?:#|//|/?\\*|-- )");

  final String text;

  /** Whether the text may quote files of any kind. */
  final boolean isMixed;

  /** The kind of the part being read: a diff or a fenced block changes it. */
  FileKind kind;

  /** Where the last name ended, since a name can hold several keywords. */
  int nameEnd;

  /** Where the last Kubernetes Secret ended. */
  int manifestEnd;

  /** Where the last header of cookies ended. */
  int cookiesEnd;

  private final BitSet masked = new BitSet();
  private final Map<Regex, Matcher> matchers = new HashMap<>();

  ScannedText(String text, FileKind kind) {
    this.text = text;
    this.kind = kind;
    isMixed = kind == FileKind.UNKNOWN;
  }

  /** Line breaks stay, so that line numbers stay true. */
  void mask(int from, int to) {
    for (int at = from; at < to; at++) {
      masked.set(at, !endsLine(at));
    }
  }

  boolean isMasked(int at) {
    return masked.get(at);
  }

  String result() {
    if (masked.isEmpty()) {
      return text;
    }
    StringBuilder result = new StringBuilder(text.length());
    int kept = 0;
    for (int at = masked.nextSetBit(0); at >= 0; at = masked.nextSetBit(kept)) {
      result.append(text, kept, at).append(Settings.MASK);
      kept = masked.nextClearBit(at);
    }
    return result.append(text, kept, text.length()).toString();
  }

  /** The match that starts at {@code at}. */
  @Nullable MatchResult match(Regex regex, int at) {
    Matcher matcher = matcher(regex).region(Math.min(at, text.length()), text.length());
    return matcher.lookingAt() ? matcher.toMatchResult() : null;
  }

  /** Where the match that starts at {@code at} ends, or -1. */
  int end(Regex regex, int at) {
    Matcher matcher = matcher(regex).region(Math.min(at, text.length()), text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }

  boolean has(Regex regex, int at) {
    return end(regex, at) >= 0;
  }

  private Matcher matcher(Regex regex) {
    Matcher matcher = matchers.get(regex);
    if (matcher == null) {
      matcher = regex.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
      matchers.put(regex, matcher);
    }
    return matcher;
  }

  /** A line break lies beyond either end. */
  char charAt(int at) {
    return at < 0 || at >= text.length() ? '\n' : text.charAt(at);
  }

  boolean endsLine(int at) {
    return charAt(at) == '\n' || charAt(at) == '\r';
  }

  /** The start of the line, or -1 if that is out of reach. */
  int lineStart(int at) {
    for (int start = at; start > at - REACH; start--) {
      if (endsLine(start - 1)) {
        return start;
      }
    }
    return -1;
  }

  int lineEnd(int at) {
    int end = at;
    while (!endsLine(end)) {
      end++;
    }
    return end;
  }

  int nextLine(int at) {
    int end = lineEnd(at);
    return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
  }

  /** Where a line's content starts, after a diff's sign, the indent and a list's dash. */
  int content(int line) {
    return end(INDENT, line);
  }

  /** The end of the lines after {@code at} that are indented deeper than its own. */
  int blockEnd(int at, int limit) {
    int first = lineStart(at);
    int depth = first < 0 ? REACH : content(first) - first;
    int line = nextLine(at);
    while (line < limit
        && !text.startsWith("---", line)
        && (content(line) - line > depth || endsLine(content(line)))) {
      line = nextLine(line);
    }
    return line;
  }

  boolean isInComment(int at) {
    return lineStart(at) >= 0 && has(COMMENT, lineStart(at));
  }

  /** The quotation mark that is open at {@code at}, or 0. */
  char openQuote(int at) {
    char open = 0;
    int start = lineStart(at);
    for (int i = start; start >= 0 && i < at; i++) {
      char c = text.charAt(i);
      if (c == open && charAt(i - 1) != '\\') {
        open = 0;
      } else if (open == 0 && (c == '"' || c == '`' || (c == '\'' && !isApostrophe(i)))) {
        open = c;
      }
    }
    return open;
  }

  private boolean isApostrophe(int at) {
    return Character.isLetter(charAt(at - 1)) && Character.isLetter(charAt(at - 2));
  }
}
