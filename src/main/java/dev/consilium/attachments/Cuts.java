package dev.consilium.attachments;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a quotation may start or end without saying something that the text does not. */
final class Cuts {
  /** Part of a word in a script that puts spaces between words. */
  private static final String LETTER =
      "[\\p{L}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]]";

  private static final String PLAIN = "[\\p{Nd}" + LETTER + "]";
  private static final String HAN_NUMBER = "[〇零一二三四五六七八九十百千万萬亿億两]++";
  private static final String SIGN = "(?<!" + PLAIN + ")(?:[-~<≤≥±]\\p{Sc}?\\.?|\\.)(?=\\d)";
  private static final String THOUSANDS = "(?<=(?<![\\w.,:/-])\\d{1,3}) (?=\\d{3}(?!\\d))";
  private static final String POWER =
      "\\^[-+({]{0,2}|<sup>-?|(?<=\\de)[-+](?=\\d)|(?<=\\d) ?[x×] ?(?=\\d)";
  private static final String UNIT =
      "(?<=\\d) ?(?:[%‰°]|[百千万萬亿億]|(?:thousand|[mb]illion|trillion)\\b)|/(?:s|sec|min|h|hour|day|month|year)\\b";

  /** Farther than any word or number reaches. */
  private static final int REACH = 80;

  static final Cuts IN_PROSE = new Cuts("(?<=\\d),");

  /** Between cells a comma joins digits only inside quotes. */
  static final Cuts IN_CSV = new Cuts("(?<=(?:^|[, ])'[-\\p{Sc}]?\\d[\\d,.]{0,20}),");

  /** A word or a number, with its sign, unit or negation. */
  private final Pattern whole;

  private Cuts(String commaInNumber) {
    String joint =
        "_++|(?:(?<=\\d)[.:/⁄*'-]|%s)(?=\\d)|%s|%s".formatted(commaInNumber, THOUSANDS, POWER);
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
}
