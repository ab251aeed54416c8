package dev.consilium.support;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;

/** Finds, in a paragraph or a table's row, the pieces that a repair must mend or keep clear of. */
final class Phrases {
  enum Kind {
    CODE,
    FORMULA,
    /** A Windows path in which Markdown would take a backslash for an escape. */
    PATH,
    /** A run of up to three. */
    STARS,
    /** A numeric character reference. */
    ENTITY
  }

  record Phrase(Kind kind, int start, int end) {
    int length() {
      return end - start;
    }
  }

  private static final Pattern TICKS = Pattern.compile("`++");

  /** A file's or folder's name, a placeholder for one, or a pattern such as *.log. */
  private static final String NAME =
      "(?: (?: <[\\w\\ -]++> | \\(\\w++\\) | (?: \\$(?=\\p{L}) | \\*(?=\\.\\w) )?+ [\\p{L}\\p{N}_.%~@{}+-] ) [\\p{L}\\p{N}_.%~@{}+-]*+ )";

  /** Only a folder's name can be seen to have spaces, by the backslash after it. */
  private static final String PATH =
      """
      (?<! [\\w.%%~`\\\\-] ) (?: [A-Za-z]: | \\\\\\\\\\w[\\w.-]*+ | [\\w.%%~-]++ )
      (?: \\\\ %1$s (?: (?: \\ %1$s ){1,3} (?=\\\\) )?+ )++
      (?: \\\\ (?! [\\\\|`(\\[] ) )?+
      """
          .formatted(NAME);

  /** Without one of these, backslashes are escapes, as in {@code snake\_case}. */
  private static final Pattern WINDOWS = Pattern.compile("^(?:.:|[%.~]|\\\\)|\\\\\\p{L}");

  private static final Pattern ESCAPE = Pattern.compile("\\\\\\p{Punct}");

  /** Escapes and web addresses are matched only to be passed over. */
  private static final Pattern PIECE =
      Pattern.compile(
          """
          (?<ticks> `++ )
          | (?<bracket> \\\\[(\\[] )
          | (?<dollars> \\$++ )
          | (?<stars> \\*++ )
          | (?<entity> &\\#(?: \\d{1,7} | [xX]\\p{XDigit}{1,6} ); )
          | (?<path> %s )
          | \\\\\\p{Punct}
          | <https?://(?: [^\\s<>`|&] | &(?!\\#) )*+>
          | https?://[!-~&&[^`|*)>&\\\\]]*+
          """
              .formatted(PATH),
          Pattern.COMMENTS);

  private static final Pattern ROUND_STOP = Pattern.compile("\\\\[\\\\()]|`");
  private static final Pattern SQUARE_STOP = Pattern.compile("\\\\[\\\\\\[\\]]|`");
  private static final Pattern DOLLAR_STOP = Pattern.compile("\\\\[\\\\$]|\\$++|`");

  /** Without one of these, {@code \[1\]} is Markdown's way to write [1]. */
  private static final Pattern MATHS = Pattern.compile("^\\s|[\\\\^_=+*{<]");

  /** Without one of these, Markdown shows what is between dollars as it is. */
  private static final Pattern FRAGILE = Pattern.compile("[\\\\*_<|\\[]");

  private static final Pattern TEX = Pattern.compile("\\\\[a-zA-Z]|[\\^=]|_\\{");
  private static final Pattern PRICE_OR_PROSE = Pattern.compile("(?s)\\d\\S*+\\s.*|[\\s*].*|.*\\s");

  private Phrases() {}

  static List<Phrase> of(String text) {
    Map<Integer, Integer> lastTicks =
        TICKS
            .matcher(text)
            .results()
            .collect(toMap(run -> run.end() - run.start(), MatchResult::start, Math::max));
    List<Phrase> phrases = new ArrayList<>();
    Matcher piece = PIECE.matcher(text);
    for (int at = 0; piece.find(at); ) {
      int start = piece.start();
      int length = piece.end() - start;
      int end = -1;
      Kind kind = Kind.FORMULA;
      if (piece.start("ticks") >= 0 && lastTicks.getOrDefault(length, -1) > start) {
        kind = Kind.CODE;
        end = codeEnd(text, piece.end(), length);
      } else if (piece.start("bracket") >= 0) {
        end = bracketEnd(text, piece.end());
      } else if (piece.start("dollars") >= 0 && length <= 2) {
        end = dollarEnd(text, start, piece.group());
      } else if (piece.start("stars") >= 0 && length <= 3) {
        kind = Kind.STARS;
        end = piece.end();
      } else if (piece.start("path") >= 0 && isFragilePath(text, start, piece.end())) {
        kind = Kind.PATH;
        // A full stop belongs to the sentence.
        boolean stop =
            text.startsWith(".", piece.end() - 1) && isAlphanumeric(text, piece.end() - 2);
        end = piece.end() - (stop ? 1 : 0);
      } else if (piece.start("entity") >= 0) {
        kind = Kind.ENTITY;
        end = piece.end();
      }
      if (end >= 0) {
        phrases.add(new Phrase(kind, start, end));
      }
      at = Math.max(end, piece.end());
    }
    return phrases;
  }

  private static boolean isFragilePath(String text, int start, int end) {
    return WINDOWS.matcher(text).region(start, end).find()
        && ESCAPE.matcher(text).region(start, Math.min(text.length(), end + 1)).find();
  }

  private static int codeEnd(String text, int from, int length) {
    return TICKS
        .matcher(text)
        .region(from, text.length())
        .results()
        .filter(run -> run.end() - run.start() == length)
        .findFirst()
        .orElseThrow()
        .end();
  }

  private static int bracketEnd(String text, int from) {
    boolean round = text.charAt(from - 1) == '(';
    int end = end(text, from, round ? ROUND_STOP : SQUARE_STOP, round ? "\\)" : "\\]");
    return end >= 0 && (round || MATHS.matcher(text.substring(from, end - 2)).find()) ? end : -1;
  }

  /** The dollar of a price or a shell variable touches a digit or a letter on its outer side. */
  private static int dollarEnd(String text, int start, String dollars) {
    int end = end(text, start + dollars.length(), DOLLAR_STOP, dollars);
    if (end < 0 || isAlphanumeric(text, start - 1) || isAlphanumeric(text, end)) {
      return -1;
    }
    String inside = text.substring(start + dollars.length(), end - dollars.length());
    boolean plausible =
        TEX.matcher(inside).find()
            ? dollars.length() == 2 || inside.startsWith(" ") == inside.endsWith(" ")
            : dollars.length() == 2
                ? !inside.startsWith("*")
                : !PRICE_OR_PROSE.matcher(inside).matches();
    return plausible && FRAGILE.matcher(inside).find() ? end : -1;
  }

  private static boolean isAlphanumeric(String text, int at) {
    return at >= 0 && at < text.length() && CharUtils.isAsciiAlphanumeric(text.charAt(at));
  }

  /** Gives up at code or at the next opening, so that no stretch of text is searched twice. */
  private static int end(String text, int from, Pattern stops, String closing) {
    return stops
        .matcher(text)
        .region(from, text.length())
        .results()
        .filter(stop -> !stop.group().equals("\\\\") && !stop.group().equals("\\$"))
        .findFirst()
        .filter(stop -> stop.group().equals(closing))
        .map(MatchResult::end)
        .orElse(-1);
  }
}
