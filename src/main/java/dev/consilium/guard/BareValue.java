package dev.consilium.guard;

import org.apache.commons.lang3.StringUtils;

/** A value without quotes, which may be the secret itself or a variable that holds it. */
final class BareValue {
  /** A longer word is judged by its start. */
  private static final int JUDGED = 64;

  private static final Regex NEXT_FIELD =
      new Regex("[;&,] ?(?:amp;)?[A-Za-z_][\\w .-]{0,30}+=|\\\\[nr\"]|</|&quot;");
  private static final Regex LINE_OPENING =
      new Regex("[\\s+#;/-]{0,200}+(?:(?:export|set|ENV|ARG) )?[\"']?");
  private static final Regex SECTION = new Regex("(?m)^\\[[\\w .-]++]$");
  private static final Regex PLAIN = new Regex("[a-z]++(?:-[a-z]++)*+|\\d{4,}+");
  private static final Regex COMPOUND =
      new Regex(
          "[a-z]{2,}+\\d{0,3}+(?:(?:_[a-z]*+|[A-Z][a-z]++)\\d{0,3}+)++|[A-Z]++(?:_[A-Z\\d]++)++");
  private static final Regex DOTTED =
      new Regex("(?:[A-Za-z\\d]++\\.)++[A-Za-z]*+\\d[A-Za-z\\d]*+|[A-Z][a-z]++\\(\\d{2,}+\\)");
  private static final Regex DECLARED = new Regex("(?<=\\b(?:const|let|var|val|String|auto) )");
  private static final Regex LOG_LINE = new Regex("[^\\n]{0,20}?\\d\\d:\\d\\d:\\d\\d");
  private static final Regex SPACED_FIELD = new Regex("[^;=\"'\\r\\n]{1,60}+(?=;\\w)");
  private static final Regex CODE_MARKS = new Regex("[=:,;(){}]|//");

  private final ScannedText page;
  private final Name name;
  private final int at;

  /** The quotation mark of the string that the value is in, or 0. */
  private final char quote;

  BareValue(ScannedText page, Name name, int at) {
    this.page = page;
    this.name = name;
    this.at = at;
    quote = page.openQuote(at);
  }

  /** An argument of a command, or a word in a sentence. */
  void word() {
    int end = wordEnd(true, JUDGED);
    String word = page.text.substring(at, end);
    if (isCode() || !isCandidate(word)) {
      return;
    }
    // A manual says "--password PASSWORD" or "--password to sign in".
    boolean isManual =
        page.isInComment(at)
            || (page.kind != FileKind.SHELL
                && (StringUtils.isAllUpperCase(word) || Literals.isCommonWord(word)));
    if (!isManual || Literals.looksLikePassword(word)) {
      page.mask(at, Math.max(wordEnd(true, page.text.length()), argumentEnd()));
    }
  }

  /** In -u 'name:two words', the value runs to the end of the argument's quotation. */
  private int argumentEnd() {
    if (quote == 0 || !name.equals(Name.CERTAIN)) {
      return at;
    }
    String line = page.text.substring(page.lineStart(at), at);
    return line.lastIndexOf(quote) > line.lastIndexOf(' ') ? quotationEnd() : at;
  }

  private int quotationEnd() {
    String rest =
        StringUtils.substringBefore(StringUtils.mid(page.text, at, ScannedText.REACH), '\n');
    return at + rest.indexOf(quote);
  }

  /** What follows = or : after the name that starts at {@code start}. */
  void assigned(int start) {
    int line = page.lineStart(at);
    boolean ownsLine =
        quote == 0 && line >= 0 && (line > start || page.end(LINE_OPENING, line) >= start);
    // NAME=value may be followed by a command, unless it is an item of a list.
    boolean isCommand =
        isTight() && Character.isUpperCase(page.charAt(at - 2)) && page.charAt(start - 2) != '-';
    if (ownsLine && page.kind == FileKind.CONFIG && !isCommand && !page.isInComment(at)) {
      toEndOfLine();
      return;
    }
    boolean isField = !(ownsLine && isTight());
    int end = wordEnd(isField, JUDGED);
    String word = page.text.substring(at, end);
    // On a line of its own, name=Red.fox42 is a setting and no field.
    boolean isDotted = !isField && page.endsLine(end) && DOTTED.matches(word);
    if (!(isDotted ? name.hides(word, page.kind) : isCandidate(word))) {
      return;
    }
    int last = ownsLine ? Math.max(end, restEnd()) : end;
    boolean isAlone =
        ownsLine
            && !Literals.isProse(page.text.substring(at, last))
            && !CODE_MARKS.isIn(page.text.substring(end, last));
    if (isLiteral(word, start, isAlone)) {
      page.mask(at, isAlone && !isTight() ? last : wordEnd(isField, page.text.length()));
      // A value may have spaces between the semicolons of a connection string, or in "NAME=a b".
      if (page.charAt(start - 1) == ';') {
        page.mask(at, page.end(SPACED_FIELD, at));
      } else if (page.kind == FileKind.CONFIG && isTight() && page.charAt(start - 1) == quote) {
        page.mask(at, quotationEnd());
      }
    }
  }

  private boolean isCandidate(String word) {
    return name.hides(word, page.kind) && !Literals.isExpression(word);
  }

  private void toEndOfLine() {
    int last = restEnd();
    if (page.charAt(at) != '{' && name.hides(page.text.substring(at, last), page.kind)) {
      page.mask(at, last);
      while (page.charAt(last - 1) == '\\' && page.nextLine(last) < page.text.length()) {
        int next = page.nextLine(last);
        last = page.lineEnd(next);
        page.mask(page.content(next), last);
      }
    }
  }

  private boolean isLiteral(String word, int start, boolean isAlone) {
    boolean isSpaced = !isTight() && page.text.startsWith("= ", at - 2);
    if (isCode()) {
      // A number, or a line of a configuration in a string of several lines.
      return (isAlone && !isSpaced && Literals.looksLikePassword(word))
          || (word.length() >= 4 && StringUtils.isNumeric(word));
    }
    char next = page.charAt(at + word.length());
    if (Literals.looksLikePassword(word)) {
      boolean isStatement = isSpaced && (next == ';' || page.has(DECLARED, start));
      boolean isName = !isTight() && (isSpaced || next == ',') && COMPOUND.matches(word);
      return Literals.isRandom(word) || isInSection(start) || !(isStatement || isName);
    }
    if (page.kind == FileKind.SHELL || page.kind == FileKind.CONFIG) {
      return isTight()
          || (page.kind == FileKind.CONFIG && !isText() && (next == ',' || next == '}'));
    }
    if (isTight()) {
      boolean isArgument =
          (next == ',' || next == ')' || page.charAt(start - 1) == '(')
              && !page.has(LOG_LINE, Math.max(0, page.lineStart(at)));
      boolean isSetting =
          "?&;".indexOf(page.charAt(start - 1)) >= 0 || Character.isUpperCase(page.charAt(at - 2));
      return !isArgument
          && (isSetting || (!Literals.isVariable(word) && (isAlone || PLAIN.matches(word))));
    }
    return isAlone
        && page.kind != FileKind.CODE
        && PLAIN.matches(word)
        && !Literals.isVariable(word)
        && (!isSpaced || isInSection(start));
  }

  /** {@code name=value}, as in a shell or a query. */
  private boolean isTight() {
    return page.charAt(at - 1) == '=' && page.charAt(at - 2) != ' ';
  }

  private boolean isText() {
    return quote != 0 || page.isInComment(at);
  }

  private boolean isCode() {
    return page.kind == FileKind.CODE && !isText();
  }

  /** {@code name = word} is code, except in an INI file. */
  private boolean isInSection(int start) {
    return SECTION.isIn(page.text.substring(Math.max(0, start - ScannedText.REACH), start));
  }

  /** The end of the line, before its comment and its trailing space. */
  private int restEnd() {
    String rest = page.text.substring(at, page.lineEnd(at));
    return at + StringUtils.substringBefore(rest, " #").stripTrailing().length();
  }

  /**
   * A word ends at a space or at its string's end, and if it is one field of several, at the next.
   * Punctuation after it belongs to the text around.
   */
  private int wordEnd(boolean isField, int longest) {
    int end = at;
    for (int depth = 0; end - at < longest; end++) {
      char c = page.charAt(end);
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      boolean closes = depth < 0 || (c == '"' && depth == 0 && end > at);
      if (Character.isWhitespace(c)
          || (quote != 0 && c == quote)
          || (isField && closes && !Character.isLetterOrDigit(page.charAt(end + 1)))
          || (isField && ";&,\\<".indexOf(c) >= 0 && page.has(NEXT_FIELD, end))) {
        break;
      }
    }
    while (end > at && (isField ? ",;.?" : ",;").indexOf(page.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }
}
