package dev.consilium.attachments;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a quotation may start, end or skip without saying something that the text does not. */
final class Cuts {
  /** Part of a word in a script that puts spaces between words. */
  private static final String LETTER =
      "[\\p{L}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]]";

  private static final String PLAIN = "[\\p{Nd}" + LETTER + "]";
  private static final String HAN_NUMBER = "[〇零一二三四五六七八九十百千万萬亿億两]++";
  private static final String SIGN = "(?<!" + PLAIN + ")(?:[-~<≤≥±]\\p{Sc}?\\.?|\\.)(?=\\d)";
  private static final String THOUSANDS = "(?<=(?<![\\w.,:/-])\\d{1,3}) (?=\\d{3}(?!\\d))";
  private static final String UNIT =
      "(?<=\\d) ?(?:[%‰°]|[百千万萬亿億]|(?:thousand|[mb]illion|trillion)\\b)|/(?:s|sec|min|h|hour|day|month|year)\\b";

  private static final Pattern NEGATION =
      Pattern.compile(
          "(?U)\\b(?:not(?! null\\b| exists\\b)|no|never|none|nor|neither|nothing|nobody|cannot|without|unless|except|hardly|rarely"
              + "|nicht|nie|kein\\w*|ohne|ne|pas|jamais|sans|non|nunca|sin|não|sem|niet|geen|не|нет|без|안|못)\\b"
              + "|n't\\b|[不没沒未非无無勿禁않없]|ない|なく|なかっ|ません");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<!\\be\\.g|\\bi\\.e|\\bvs)[.!?]['\\)]?(?: |$)|。|(?<=\\p{IsHan})[!?]");

  /** Farther than any word or number reaches. */
  private static final int REACH = 80;

  static final Cuts IN_PROSE = new Cuts("(?<=\\d),");

  /** Between cells a comma joins digits only inside quotes. */
  static final Cuts IN_CSV = new Cuts("(?<=(?:^|[, ])'[-\\p{Sc}]?\\d[\\d,.]{0,20}),");

  /** A word or a number, with its sign, unit or negation. */
  private final Pattern whole;

  private Cuts(String commaInNumber) {
    String joint = "_++|(?:(?<=\\d)[.:/*'-]|%s)(?=\\d)|%s".formatted(commaInNumber, THOUSANDS);
    whole =
        Pattern.compile(
            String.join(
                "|",
                // A log's colour codes and escaped line ends are no part of the next word.
                "\\e\\[[\\d;]*+m|(?<=\\\\)[nrt]",
                "(?:%s)?%s++(?:(?:%s)%2$s++)*+(?:'t\\b|%s)?".formatted(SIGN, PLAIN, joint, UNIT),
                HAN_NUMBER + "(?:点" + HAN_NUMBER + ")?",
                "[不没沒未非无無勿]\\p{IsHan}",
                "[^ ](?:では|じゃ)?(?:ない|なかっ|ません|ありません)"));
  }

  /** Whether a cut before {@code at} falls inside a word or a number. */
  boolean splits(String text, int at) {
    Matcher unit =
        whole
            .matcher(text)
            .region(Math.max(0, at - REACH), Math.min(text.length(), at + REACH))
            .useTransparentBounds(true);
    while (unit.find() && unit.start() < at) {
      if (unit.end() > at) {
        return true;
      }
    }
    return false;
  }

  /** An ellipsis may stand for whole sentences, or for part of one that negates nothing. */
  static boolean maySkip(String text, int from, int to) {
    Matcher end = SENTENCE_END.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    if (end.region(Math.max(0, from - 2), to).find()) {
      return end.end() <= from + 2 && startsSentence(end, to);
    }
    return !NEGATION.matcher(text).useTransparentBounds(true).region(from, to).find();
  }

  private static boolean startsSentence(Matcher end, int at) {
    return end.region(Math.max(0, at - 3), at).find() && end.end() == at;
  }
}
