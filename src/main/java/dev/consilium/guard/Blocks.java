package dev.consilium.guard;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** Secrets that take several lines: YAML blocks, here-documents, and maps of nothing else. */
final class Blocks {
  private static final Regex SCALAR = new Regex("[|>][+\\d-]{0,2}[ \\t]*+(?=[\\r\\n])");
  private static final Regex HEREDOC = new Regex("<<[<~-]?[\"']?([A-Z_]{1,40}+)[\"']?(?=[\\r\\n])");
  private static final Regex KEY =
      new Regex(
          "(?:[#;/]{1,2} ?(?=[\\w.-]{1,80}+ ?[:=])|export )?[\"']?\\w[\\w ./@-]{0,80}+[\"']? {0,60}+"
              + "(?::|=>|=(?!=*+(?:[\\r\\n]|\\z)))[ \\t]*+");
  private static final Regex NO_VALUE =
      new Regex("#|;|//|\\[[\\w .-]{1,80}+]{1,2}(?:[\\r\\n]|\\z)");
  private static final Regex FLOW_TOKEN =
      new Regex(
          "(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|'((?:[^']|'')*+)'|([^\\s,:=\\[\\]{}#]++))( *+[:=])?|\\s#.*+");
  private static final Regex OPEN =
      new Regex(
          "(?i)[\\W_]*+|true|false|null|\\d{1,3}|\\$\\{[^{}:]*+}|\\{\\{.*}}|<%.*%>|\\[redacted]");
  private static final Regex SECRET_KIND =
      new Regex(
          "kind\\\\?\"?: ?\\\\?[\"']?Secret(?![\\w])|type\"?: ?[\"']?(?:Opaque(?!\\w)|kubernetes\\.io/)");
  private static final Regex DATA_LINE = new Regex("(?m)^ {0,60}+(?:data|(stringData)):$");
  private static final Regex ENTRY =
      new Regex("[\\w.-]{1,253}+: {1,60}+[\"']?([A-Za-z\\d+/]++={0,2}+)[\"']?(?!\\S)");
  private static final Regex DATA = new Regex("(?<![\\w.])(?:stringData|data)\"?: ?");
  private static final Regex FLOW_MAP = new Regex("\\{[^{}]{0,100000}+}");
  private static final Regex DOCUMENT_END = new Regex("[+ -]?---|```|diff ");

  private static final Regex HUNK = new Regex("@@ ");
  private static final Regex HUNK_LINE = new Regex("(?!--- |\\+\\+\\+ )[ +-]|\\\\ No newline");

  private Blocks() {}

  /** Masks a value that stands on the lines below {@code at}, and says whether there is one. */
  static boolean below(ScannedText page, Name name, int at) {
    if (page.has(SCALAR, at) || page.has(HEREDOC, at)) {
      int first = page.content(page.nextLine(at));
      if (name.hides(page.text.substring(first, page.lineEnd(first)), page.kind)) {
        maskLines(page, page.nextLine(at), textEnd(page, at, page.text.length()));
      }
      return true;
    }
    if (!page.endsLine(at)) {
      return false;
    }
    int line = page.lineStart(at);
    int depth = line < 0 ? ScannedText.REACH : page.content(line) - line;
    for (line = page.nextLine(at); line < page.text.length(); line = page.nextLine(line)) {
      int content = page.content(line);
      if (content - line <= depth || page.has(KEY, content) || page.kind == FileKind.CODE) {
        break;
      }
      boolean isScalar = page.kind == FileKind.CONFIG && page.charAt(content - 2) != '-';
      if (!page.has(NO_VALUE, content)) {
        new Value(page, isScalar ? name : name.weakened()).word(content);
      }
    }
    return true;
  }

  /** The end of the block scalar or here-document that opens at {@code at}, or -1. */
  private static int textEnd(ScannedText page, int at, int limit) {
    if (page.has(SCALAR, at)) {
      return page.blockEnd(at, limit);
    }
    MatchResult heredoc = page.match(HEREDOC, at);
    if (heredoc == null) {
      return -1;
    }
    int line = page.nextLine(at);
    while (line < limit && !page.text.startsWith(heredoc.group(1), page.content(line))) {
      line = page.nextLine(line);
    }
    return line;
  }

  private static void maskLines(ScannedText page, int from, int to) {
    for (int line = from; line < to; line = page.nextLine(line)) {
      page.mask(page.content(line), page.lineEnd(line));
    }
  }

  /** Masks all but the names and comments in the lines between two places. */
  static void everyValue(ScannedText page, int from, int to) {
    for (int line = from; line < to; ) {
      int content = page.content(line);
      int at = Math.max(content, page.end(KEY, content));
      int end = page.lineEnd(at);
      int textEnd = textEnd(page, at, to);
      line = page.nextLine(at);
      if (textEnd >= 0) {
        maskLines(page, line, textEnd);
        line = page.charAt(at) == '<' ? page.nextLine(textEnd) : textEnd;
      } else if ((at > content || !page.has(NO_VALUE, at))
          && !OPEN.matches(page.text.substring(at, end).strip())) {
        if ("[{\"'".indexOf(page.charAt(at)) >= 0) {
          flow(page, at, end);
        } else {
          page.mask(at, end);
        }
      }
    }
  }

  /** The same for each hunk of one file in a diff. */
  static void everyChange(ScannedText page, int from) {
    for (int line = from; page.has(HUNK, line); ) {
      int start = page.nextLine(line);
      line = start;
      while (page.has(HUNK_LINE, line)) {
        line = page.nextLine(line);
      }
      everyValue(page, start, line);
    }
  }

  private static void flow(ScannedText page, int from, int to) {
    Matcher token = FLOW_TOKEN.matcher(page.text).region(from, to);
    while (token.find()) {
      for (int group = 1; group <= 3; group++) {
        if (token.group(4) == null
            && token.group(group) != null
            && !OPEN.matches(token.group(group))) {
          page.mask(token.start(group), token.end(group));
        }
      }
    }
  }

  /** Masks the data of a Kubernetes Secret, which may come before its {@code kind}. */
  static void manifest(ScannedText page, int at) {
    if (at < page.manifestEnd || !page.has(SECRET_KIND, at)) {
      return;
    }
    int from = at;
    while (from > page.manifestEnd && !(page.endsLine(from - 1) && page.has(DOCUMENT_END, from))) {
      from--;
    }
    int to = page.nextLine(at);
    while (to < page.text.length() && !page.has(DOCUMENT_END, to)) {
      to = page.nextLine(to);
    }
    page.manifestEnd = to;
    Matcher data = DATA.matcher(page.text).useTransparentBounds(true).region(from, to);
    while (data.find()) {
      int end = page.end(FLOW_MAP, data.end());
      if (end >= 0) {
        flow(page, data.end(), end);
      } else if (page.endsLine(data.end())) {
        end = page.blockEnd(data.start(), to);
        everyValue(page, page.nextLine(data.end()), end);
      }
      data.region(Math.clamp(end, data.end(), to), to);
    }
  }

  /**
   * A hunk seldom shows its manifest's kind. Only a Secret has {@code stringData}, and its {@code
   * data}, unlike a ConfigMap's, is in Base64.
   */
  static void dataOfUnknownKind(ScannedText page) {
    Matcher data = DATA_LINE.matcher(page.text);
    for (int end = 0; data.find(end); ) {
      int first = page.nextLine(data.end());
      end = page.blockEnd(data.start(), page.text.length());
      if (data.group(1) != null) {
        everyValue(page, first, end);
        continue;
      }
      for (int line = first; line < end; line = page.nextLine(line)) {
        MatchResult entry = page.match(ENTRY, page.content(line));
        if (entry != null && Literals.isBase64(entry.group(1))) {
          page.mask(entry.start(1), entry.end(1));
        }
      }
    }
  }
}
