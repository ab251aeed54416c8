package dev.consilium.support;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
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
  private static final Pattern SUSPECT = Pattern.compile("(?i)[\\\\$*]|&#|<br");
  private static final Pattern AROUND_TIMES =
      Pattern.compile("[\\p{L}\\d)\\]%][\\p{L}\\d(]|\\(\\)");
  private static final Pattern AROUND_POWER = Pattern.compile("[\\p{L}\\d)\\]]\\d");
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
    List<Phrases.Phrase> phrases = Phrases.of(text);
    for (Phrases.Phrase phrase : phrases) {
      switch (phrase.kind()) {
        case FORMULA, PATH -> setAsCode(phrase);
        case ENTITY -> escapeIfControl(phrase);
        case STARS -> {
          if (phrase.length() == 1) {
            continue;
          }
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
    phrases.stream()
        .filter(phrase -> phrase.kind() == Phrases.Kind.STARS)
        .collect(groupingBy(Phrases.Phrase::length))
        .values()
        .stream()
        .filter(runs -> runs.size() > 1)
        .forEach(this::escapeOperators);
  }

  /** Stars between operands are no emphasis, unless one alone can end it, as in {@code *n*th}. */
  private void escapeOperators(List<Phrases.Phrase> runs) {
    List<Phrases.Phrase> operators = new ArrayList<>();
    Phrases.Phrase ending = null;
    boolean open = false;
    for (Phrases.Phrase run : runs) {
      if (!isOperator(run)) {
        boolean closes = canEndPhrase(before(run)) && !Character.isLetterOrDigit(after(run));
        if (closes && ending != null) {
          operators.add(ending);
        }
        ending = null;
        open = !closes && !Character.isWhitespace(after(run));
      } else if (open) {
        ending = run;
        open = false;
      } else {
        operators.add(run);
      }
    }
    for (Phrases.Phrase run : operators) {
      for (int at = run.start(); at < run.end(); at++) {
        source.insert(offset + at, "\\");
      }
    }
  }

  private boolean isOperator(Phrases.Phrase run) {
    String sides = Character.toString(before(run)) + Character.toString(after(run));
    return (run.length() == 1 ? AROUND_TIMES : AROUND_POWER).matcher(sides).matches()
        && !CJK.matcher(sides).find();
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
