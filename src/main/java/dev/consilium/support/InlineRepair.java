package dev.consilium.support;

import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.text.Characters;

/** Mends the inside of paragraphs, headings and cells, and never that of code. */
final class InlineRepair {
  private static final Pattern SUSPECT = Pattern.compile("(?i)[\\\\$]|\\*\\*|&#|<br");
  private static final Pattern CJK =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\u3000-\\u30FF\\uFF00-\\uFFEF]");

  private final Source source;
  private final int offset;
  private final String text;

  private InlineRepair(Source source, List<SourceSpan> lines) {
    this.source = source;
    offset = lines.getFirst().getInputIndex();
    text = source.text().substring(offset, Source.end(lines.getLast()));
  }

  static String of(String text) {
    if (!SUSPECT.matcher(text).find()) {
      return text;
    }
    Source source = new Source(text);
    for (Node node : Source.nodes(source.parse())) {
      List<SourceSpan> lines = node.getSourceSpans();
      if (node instanceof Paragraph) {
        lines = dropOpeningBreaks(source, lines);
      }
      if (!lines.isEmpty()
          && (node instanceof Paragraph || node instanceof Heading || node instanceof TableCell)) {
        new InlineRepair(source, lines).mend();
      }
    }
    return source.edited();
  }

  /** A line break on a line of its own would make HTML of the paragraph below it. */
  private static List<SourceSpan> dropOpeningBreaks(Source source, List<SourceSpan> lines) {
    int dropped = 0;
    while (dropped < lines.size() && Tidying.isBreak(source.text(lines.get(dropped)).strip())) {
      SourceSpan line = lines.get(dropped++);
      source.replace(line.getInputIndex(), Source.end(line), "");
    }
    return lines.subList(dropped, lines.size());
  }

  private void mend() {
    Phrases.Phrase opening = null;
    for (Phrases.Phrase phrase : Phrases.of(text)) {
      switch (phrase.kind()) {
        case FORMULA -> setAsCode(phrase);
        case ENTITY -> escapeIfControl(phrase);
        case STARS -> {
          if (opening != null && canEndPhrase(before(phrase))) {
            mendBold(opening, phrase);
            opening = null;
          } else if (!Character.isWhitespace(after(phrase))) {
            opening = phrase;
          }
        }
        case CODE -> {}
      }
    }
  }

  /** Single dollars stay outside the backticks, which is a form that GitHub typesets. */
  private void setAsCode(Phrases.Phrase formula) {
    int outside =
        text.startsWith("$", formula.start()) && !text.startsWith("$$", formula.start()) ? 1 : 0;
    // Backticks that touched would make one longer run.
    boolean touchesBefore = outside == 0 && before(formula) == '`';
    boolean touchesAfter = outside == 0 && "`\\$".indexOf(after(formula)) >= 0;
    source.insert(offset + formula.start() + outside, touchesBefore ? " `" : "`");
    source.insert(offset + formula.end() - outside, touchesAfter ? "` " : "`");
  }

  private void escapeIfControl(Phrases.Phrase entity) {
    String number = text.substring(entity.start() + 2, entity.end() - 1);
    int codePoint =
        Character.isDigit(number.charAt(0))
            ? Integer.parseInt(number)
            : Integer.parseInt(number.substring(1), 16);
    if (Controls.includes(codePoint)) {
      source.insert(offset + entity.start(), "\\");
    }
  }

  /** Stars with punctuation inside them need a space outside, which these scripts do not use. */
  private void mendBold(Phrases.Phrase opening, Phrases.Phrase closing) {
    if (isStuck(before(opening), after(opening))) {
      source.insert(offset + opening.end(), Tidying.PADDING);
    }
    if (isStuck(after(closing), before(closing))) {
      source.insert(offset + closing.start(), Tidying.PADDING);
    }
  }

  private static boolean canEndPhrase(int character) {
    return !Character.isWhitespace(character)
        && Character.getType(character) != Character.START_PUNCTUATION
        && Character.getType(character) != Character.INITIAL_QUOTE_PUNCTUATION;
  }

  private static boolean isStuck(int outside, int inside) {
    return Character.isLetterOrDigit(outside)
        && Characters.isPunctuationCodePoint(inside)
        && CJK.matcher(Character.toString(outside) + Character.toString(inside)).find();
  }

  private int before(Phrases.Phrase phrase) {
    return phrase.start() == 0 ? ' ' : text.codePointBefore(phrase.start());
  }

  private int after(Phrases.Phrase phrase) {
    return phrase.end() == text.length() ? ' ' : text.codePointAt(phrase.end());
  }
}
