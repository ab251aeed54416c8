package dev.consilium.attachments;

import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the ellipsis in a quotation may stand for without changing what a text says. */
final class Omissions {
  private static final Pattern NEGATION =
      Pattern.compile(
          "(?U)\\b(?:not(?! null\\b| exists\\b)|no|never|none|nor|neither|nothing|nobody|cannot|without|unless|except|hardly|rarely"
              + "|nicht|nie|kein\\w*|ohne|ne|pas|jamais|sans|non|nunca|sin|não|sem|niet|geen|не|нет|без|안|못)\\b"
              + "|n't\\b|[不没沒未非无無勿禁않없]|ない|なく|なかっ|ません");
  private static final Pattern STATEMENT_END =
      Pattern.compile("(?<!\\be\\.g|\\bi\\.e|\\bvs)[.!?;]['\\)]?(?: |$)|[。•]|(?<=\\p{IsHan})[!?;]");

  /** Where a script has no spaces, each character counts as one. */
  private static final Pattern WORD =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]++");

  private static final Pattern BULLET_OR_NUMBER = Pattern.compile("\\P{L}*+");

  /** What punctuation sets off, and the stock phrases of SQL. */
  private static final Pattern ASIDE =
      Pattern.compile(",(?:.*,)?|\\(.*\\)|- .* -|not null|if not exists");

  /** Fewer words save no room, so they are left out for what they say, as "failed to" is. */
  private static final int FEWEST_WORDS = 4;

  private final String text;

  /** Where each sentence, list item, row or the like starts. */
  private final NavigableSet<Integer> statements;

  /** {@code breaks} are the starts of statements that only the layout showed. */
  Omissions(String text, Collection<Integer> breaks) {
    this.text = text;
    statements = new TreeSet<>(breaks);
    STATEMENT_END.matcher(text).results().map(MatchResult::end).forEach(statements::add);
  }

  /** Whole statements may go, and so may a part of one that the rest does not depend on. */
  boolean allows(int from, int to) {
    NavigableSet<Integer> crossed = statements.subSet(from, true, to, true);
    return crossed.isEmpty()
        ? isDispensable(from, to)
        : words(from, crossed.first()).isEmpty()
            && BULLET_OR_NUMBER.matcher(text).region(crossed.last(), to).matches();
  }

  private boolean isDispensable(int from, int to) {
    if (NEGATION.matcher(text).useTransparentBounds(true).region(from, to).find()) {
      return false;
    }
    // A quotation can keep the comma that opens an aside.
    String gap = text.substring(text.startsWith(",", from - 1) ? from - 1 : from, to).strip();
    return gap.isEmpty() || ASIDE.matcher(gap).matches() || isLongAndLoose(from, to);
  }

  /**
   * A gap that ends in "to" governs the verb after it. One that ends as the words before it do, or
   * starts as those after it do, leads from one clause into its twin.
   */
  private boolean isLongAndLoose(int from, int to) {
    List<String> gap = words(from, to);
    return gap.size() >= FEWEST_WORDS
        && !gap.getLast().equals("to")
        && !endsWord(gap.getLast(), from)
        && !startsWord(gap.getFirst(), to);
  }

  private boolean endsWord(String word, int at) {
    List<String> near = words(Math.max(0, at - word.length() - 1), at);
    return !near.isEmpty() && near.getLast().equals(word);
  }

  private boolean startsWord(String word, int at) {
    List<String> near = words(at, Math.min(text.length(), at + word.length() + 1));
    return !near.isEmpty() && near.getFirst().equals(word);
  }

  private List<String> words(int from, int to) {
    return WORD.matcher(text).region(from, to).results().map(MatchResult::group).toList();
  }
}
