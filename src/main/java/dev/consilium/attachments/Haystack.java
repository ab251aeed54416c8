package dev.consilium.attachments;

import java.text.Normalizer;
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
  private static final int LONGEST_SKIP = 300;

  private final String text;
  private final Cuts cuts;

  /** Where each page or line starts. */
  private final int[] starts;

  /** {@code places} are a PDF's pages or a text's lines. */
  Haystack(String name, List<String> places) {
    StringBuilder joined = new StringBuilder();
    starts = new int[places.size()];
    for (int i = 0; i < starts.length; i++) {
      String piece = comparable(places.get(i));
      if (!piece.isEmpty()
          && !joined.isEmpty()
          && !NEEDLESS_SPACE
              .matcher(joined.charAt(joined.length() - 1) + " " + piece.charAt(0))
              .find()) {
        joined.append(' ');
      }
      starts[i] = joined.length();
      joined.append(piece);
    }
    text = joined.toString();
    boolean cells = Strings.CI.endsWith(name, ".csv") && !places.getFirst().contains(";");
    cuts = cells ? Cuts.IN_CSV : Cuts.IN_PROSE;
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
              && isWhole(piece, at)
              && Cuts.maySkip(text, end, at)) {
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
    String plain =
        Normalizer.normalize(MARKUP.matcher(text).replaceAll(""), Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT);
    String spaced =
        StringUtils.normalizeSpace(
            StringUtils.replaceChars(
                HYPHEN_IN_WORD.matcher(plain).replaceAll(""), "’‘“”\"`–—−", "''''''---"));
    return NEEDLESS_SPACE.matcher(spaced).replaceAll("");
  }
}
