package dev.consilium.attachments;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Checks citations such as {@code [design.pdf, p. 3: "kept for 7 days"]} against the attached text.
 */
public final class CitationChecker {
  private static final Pattern CITATION =
      Pattern.compile(
          "\\[`?(?<file>[^\\[\\]\\n\"“`]{1,200}?)`?(?:,? (?i:pp?\\.|pages?|lines?|l\\.) ?(?<place>\\d{1,7})(?:[-–]\\d{1,7})?)?"
              + "(?:[:,] ?[\"“](?<quote>[^\\n]{1,500}?)[\"”])?](?!\\()");
  private static final Pattern HYPHEN_IN_WORD =
      Pattern.compile("(?<=\\p{L})[-\u00ad]\\n?(?=\\p{L})");
  private static final Pattern MARKUP = Pattern.compile("(?m)^[ \\t]*+(?:--|//+|#+|>+)(?= )|\\*");
  private static final String UNSPACED_SCRIPT = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}。、]";
  private static final Pattern SPACE_IN_UNSPACED_SCRIPT =
      Pattern.compile("(?<=" + UNSPACED_SCRIPT + ") ");
  private static final Pattern ENDS_UNSPACED = Pattern.compile(UNSPACED_SCRIPT);
  private static final int SHORTEST_QUOTATION = 3;

  /** An attachment's text as it is compared, and where each of its pages or lines starts. */
  @SuppressWarnings(
      "ArrayRecordComponent") // Never compared, and a large log has millions of lines.
  private record Haystack(String text, int[] starts) {}

  private final List<Attachment> attachments;
  private final Attachments store;
  private final Map<String, Haystack> haystacks = new ConcurrentHashMap<>();

  public CitationChecker(List<Attachment> attachments, Attachments store) {
    this.attachments = attachments;
    this.store = store;
  }

  public List<Citation> check(String text) {
    List<Citation> found = new ArrayList<>();
    for (Matcher citation = CITATION.matcher(text); !attachments.isEmpty() && citation.find(); ) {
      String file = citation.group("file").strip();
      String quotation = requireNonNullElse(citation.group("quote"), "");
      int place = Integer.parseInt(requireNonNullElse(citation.group("place"), "1"));
      String written = citation.group();
      List<Citation> tried =
          attachments.stream()
              .filter(a -> Strings.CI.endsWith("/" + a.name(), "/" + file))
              .map(a -> look(written, a, quotation, place))
              .sorted(comparing(Citation::check))
              .toList();
      if (!tried.isEmpty()) {
        found.add(tried.getFirst());
      } else if (!quotation.isEmpty() && file.matches(".*\\.\\w{1,5}")) {
        found.add(new Citation(written, file, quotation, Citation.Check.NOT_FOUND, place, false));
      }
    }
    return found;
  }

  private Citation look(String written, Attachment attachment, String quotation, int cited) {
    boolean paged = attachment.kind() != Attachment.Kind.TEXT;
    int claimed = Math.clamp(cited, 1, paged ? attachment.pages() : Integer.MAX_VALUE);
    List<String> pieces =
        Arrays.stream(quotation.split("…|\\.{3}"))
            .map(CitationChecker::comparable)
            .filter(piece -> !piece.isEmpty())
            .toList();
    if (attachment.kind() == Attachment.Kind.IMAGE
        || String.join("", pieces).length() < SHORTEST_QUOTATION) {
      return new Citation(
          written, attachment.name(), quotation, Citation.Check.UNCHECKABLE, claimed, paged);
    }
    Haystack haystack = haystacks.computeIfAbsent(attachment.name(), _ -> haystack(attachment));
    int[] starts = haystack.starts();
    // Where the model said comes first, in case the words occur more than once.
    int at = find(haystack.text(), pieces, starts[Math.min(claimed, starts.length) - 1]);
    at = at < 0 ? find(haystack.text(), pieces, 0) : at;
    if (at >= 0) {
      int offset = at;
      return new Citation(
          written,
          attachment.name(),
          quotation,
          Citation.Check.FOUND,
          (int) Arrays.stream(starts).filter(start -> start <= offset).count(),
          paged);
    }
    boolean scanned =
        attachment.figurePages().contains(claimed)
            && store.pages(attachment).get(claimed - 1).isBlank();
    return new Citation(
        written,
        attachment.name(),
        quotation,
        scanned ? Citation.Check.UNCHECKABLE : Citation.Check.NOT_FOUND,
        claimed,
        paged);
  }

  /**
   * The pieces between ellipses must come in order and close together, and never end inside a
   * number.
   */
  private static int find(String text, List<String> pieces, int from) {
    Matcher match =
        Pattern.compile(
                pieces.stream()
                    .map(
                        piece ->
                            (Character.isDigit(piece.charAt(0)) ? "(?<!\\d)" : "")
                                + Pattern.quote(piece)
                                + (Character.isDigit(piece.charAt(piece.length() - 1))
                                    ? "(?!\\d)"
                                    : ""))
                    .limit(4)
                    .collect(joining(".{0,300}?")))
            .matcher(text);
    return pieces.size() <= 4 && match.find(from) ? match.start() : -1;
  }

  private Haystack haystack(Attachment attachment) {
    List<String> pages = store.pages(attachment);
    List<String> places =
        attachment.kind() == Attachment.Kind.PDF
            ? pages
            : List.of(pages.getFirst().split("\n", -1));
    StringBuilder text = new StringBuilder();
    int[] starts = new int[places.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = text.length();
      String piece = comparable(places.get(i));
      boolean joined =
          piece.isEmpty() || ENDS_UNSPACED.matcher(StringUtils.right(piece, 1)).matches();
      text.append(piece).append(joined ? "" : " ");
    }
    return new Haystack(text.toString(), starts);
  }

  /**
   * Case, spacing, ligatures, kinds of quote, emphasis, comment marks and words split across lines
   * make no difference.
   */
  private static String comparable(String text) {
    String plain =
        Normalizer.normalize(MARKUP.matcher(text).replaceAll(""), Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT);
    String spaced =
        StringUtils.normalizeSpace(
            StringUtils.replaceChars(
                HYPHEN_IN_WORD.matcher(plain).replaceAll(""), "’‘“”\"–—`\\", "'''''--"));
    return SPACE_IN_UNSPACED_SCRIPT.matcher(spaced).replaceAll("");
  }
}
