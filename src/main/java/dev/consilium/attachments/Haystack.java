package dev.consilium.attachments;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** An attachment's text in the form in which quotations are looked for. */
final class Haystack {
  private static final Pattern HYPHEN_IN_WORD =
      Pattern.compile("(?<=\\p{L})[-\u00ad]\\n?(?=\\p{L})");
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?mU)^[ \\t]*+(?:--|//+|#+|>+)(?= )|(?<!\\d)\\*|\\*(?!\\d)|\\b_++|(?<!_)_++\\b|\\\\(?!\\p{L})");
  private static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}。、]";
  private static final Pattern NEEDLESS_SPACE =
      Pattern.compile("(?<=" + UNSPACED + ") | (?=" + UNSPACED + ")");
  private static final Pattern ELLIPSIS = Pattern.compile("[\\[(]\\.{3}[\\])]|\\.{3}(?!\\.)");

  /** Normalising would make 102 of 10², and dropping emphasis would make it of 10**2. */
  private static final Pattern RAISED =
      Pattern.compile("(?<=\\d)(?:(?=[\\p{No}⁺⁻ⁿ])|\\*\\*(?=\\d))");

  /**
   * A line end before a blank line, item, row, key or new sentence, and not one that only wraps.
   */
  private static final Pattern BREAK =
      Pattern.compile(
          "\\n(?=\\h*+(?:$|\\n|[-+*#]{1,6}\\h(?<!--\\h)|\\||\\w{1,3}[.)]\\h|[\\w.-]++(?::\\h|\\h?=)))"
              + "|(?<![,(\\[{\\u00ad-])\\n(?=\\h*+[\\p{Lu}\\d\\[{])");

  private static final int LONGEST_SKIP = 300;

  private final String text;
  private final Cuts cuts;
  private final Omissions omissions;

  /** Where each page or line starts. */
  private final int[] starts;

  /** {@code places} are a PDF's pages or a text's lines. */
  Haystack(String name, List<String> places) {
    boolean rows = Strings.CI.endsWith(name, ".csv");
    StringBuilder joined = new StringBuilder();
    List<Integer> breaks = new ArrayList<>();
    starts = new int[places.size()];
    for (int i = 0; i < starts.length; i++) {
      String[] parts = BREAK.split(places.get(i), -1);
      starts[i] = append(joined, parts[0]);
      if (i > 0 && (rows || breaksBetween(places.get(i - 1), parts[0]))) {
        breaks.add(starts[i]);
      }
      for (int part = 1; part < parts.length; part++) {
        breaks.add(append(joined, parts[part]));
      }
    }
    text = joined.toString();
    cuts = rows && !places.getFirst().contains(";") ? Cuts.IN_CSV : Cuts.IN_PROSE;
    omissions = new Omissions(text, breaks);
  }

  /** Returns where {@code part} starts. */
  private static int append(StringBuilder joined, String part) {
    String piece = comparable(part);
    if (!piece.isEmpty()
        && !joined.isEmpty()
        && !NEEDLESS_SPACE
            .matcher(joined.charAt(joined.length() - 1) + " " + piece.charAt(0))
            .find()) {
      joined.append(' ');
    }
    return joined.append(piece).length() - piece.length();
  }

  private static boolean breaksBetween(String above, String below) {
    String both = above + "\n" + below;
    return BREAK
        .matcher(both)
        .region(above.length(), both.length())
        .useTransparentBounds(true)
        .lookingAt();
  }

  /** The parts of a quotation between its ellipses. */
  static List<String> pieces(String quotation) {
    return ELLIPSIS
        .splitAsStream(comparable(quotation))
        .map(String::strip)
        .filter(piece -> !piece.isEmpty())
        .toList();
  }

  /** The page or line that holds {@code quotation}, from 1, or 0. The claimed one comes first. */
  int placeOf(String quotation, int claimed) {
    // The dots may be the text's own.
    for (List<String> pieces :
        Stream.of(pieces(quotation), List.of(comparable(quotation))).distinct().toList()) {
      int from = starts[Math.min(claimed, starts.length) - 1];
      int near = find(pieces, from);
      int at = near < 0 && from > 0 ? find(pieces, 0) : near;
      if (at >= 0) {
        return (int) Arrays.stream(starts).filter(start -> start <= at).count();
      }
    }
    return 0;
  }

  private int find(List<String> pieces, int from) {
    String first = pieces.getFirst();
    for (int at = text.indexOf(first, from); at >= 0; at = text.indexOf(first, at + 1)) {
      if (isWhole(first, at) && goesOn(pieces, at + first.length())) {
        return at;
      }
    }
    return -1;
  }

  /** Whether the pieces after the first follow in order and close together. */
  private boolean goesOn(List<String> pieces, int firstEnd) {
    Set<Integer> ends = Set.of(firstEnd);
    for (String piece : pieces.subList(1, pieces.size())) {
      Set<Integer> next = new TreeSet<>();
      for (int end : ends) {
        int limit = Math.min(text.length(), end + LONGEST_SKIP + piece.length());
        for (int at = text.indexOf(piece, end, limit);
            at >= 0;
            at = text.indexOf(piece, at + 1, limit)) {
          if (!next.contains(at + piece.length())
              && omissions.allows(end, at)
              && isWhole(piece, at)) {
            next.add(at + piece.length());
          }
        }
      }
      ends = next;
    }
    return !ends.isEmpty();
  }

  private boolean isWhole(String piece, int at) {
    int end = at + piece.length();
    // Korean joins a particle to the word before it.
    boolean particle =
        end < text.length()
            && Character.UnicodeScript.of(text.charAt(end)) == Character.UnicodeScript.HANGUL;
    return (startsPlace(at) || !cuts.splits(text, at))
        && (particle || startsPlace(end + 1) || !cuts.splits(text, end));
  }

  private boolean startsPlace(int at) {
    return text.startsWith(" ", at - 1) && Arrays.binarySearch(starts, at) >= 0;
  }

  /**
   * Case, spacing, ligatures, kinds of quote, emphasis, escapes, comment marks and words split
   * across lines make no difference.
   */
  private static String comparable(String text) {
    String powers = RAISED.matcher(text).replaceAll("^");
    String plain =
        Normalizer.normalize(MARKUP.matcher(powers).replaceAll(""), Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT);
    String spaced =
        StringUtils.normalizeSpace(
            StringUtils.replaceChars(
                HYPHEN_IN_WORD.matcher(plain).replaceAll(""), "’‘“”\"`–—−", "''''''---"));
    return NEEDLESS_SPACE.matcher(spaced).replaceAll("");
  }
}
