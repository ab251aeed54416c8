package dev.consilium.attachments;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * Checks citations such as {@code [design.pdf, p. 3: "kept for 7 days"]} against the attached text.
 */
public final class CitationChecker {

  private static final int SHORTEST_QUOTATION = 3;

  private final List<Attachment> attachments;
  private final Attachments store;
  private final Map<String, Haystack> haystacks = new ConcurrentHashMap<>();

  public CitationChecker(List<Attachment> attachments, Attachments store) {
    this.attachments = attachments;
    this.store = store;
  }

  public List<Citation> check(String text) {
    return check(text, List.of());
  }

  /** {@code read} is all that the panel has read of a repository. */
  public List<Citation> check(String text, List<Excerpt> read) {
    List<Citation> found = new ArrayList<>();
    for (Matcher citation = Citation.WRITTEN.matcher(text);
        !(attachments.isEmpty() && read.isEmpty()) && citation.find(); ) {
      String file = citation.group("file").strip();
      String quotation = requireNonNullElse(citation.group("quote"), "");
      int place = Integer.parseInt(requireNonNullElse(citation.group("place"), "1"));
      String written = citation.group();
      int last = Integer.parseInt(requireNonNullElse(citation.group("last"), "0"));
      Stream<Citation> attached =
          attachments.stream()
              .filter(a -> Strings.CI.endsWith("/" + a.name(), "/" + file))
              .map(a -> look(written, a, quotation, place));
      List<Citation> tried =
          Stream.concat(
                  attached,
                  new CodeCitation(written, file, quotation, place, last).checked(read).stream())
              .sorted(comparing(Citation::check))
              .toList();
      if (!tried.isEmpty()) {
        found.add(tried.getFirst());
      } else if (!quotation.isEmpty()
          && (file.matches(".*\\.\\w{1,5}")
              || (!read.isEmpty() && citation.group("place") != null))) {
        found.add(new Citation(written, file, quotation, Citation.Check.NOT_FOUND, place, false));
      }
    }
    return found;
  }

  private Citation look(String written, Attachment attachment, String quotation, int cited) {
    boolean paged = attachment.kind() != Attachment.Kind.TEXT;
    int claimed = Math.clamp(cited, 1, paged ? attachment.pages() : Integer.MAX_VALUE);
    if (attachment.kind() == Attachment.Kind.IMAGE || isTooShort(quotation)) {
      return new Citation(
          written, attachment.name(), quotation, Citation.Check.UNCHECKABLE, claimed, paged);
    }
    Haystack text = haystacks.computeIfAbsent(attachment.name(), _ -> haystack(attachment));
    int place = text.placeOf(quotation, claimed);
    String bare = place > 0 || paged ? quotation : LineNumbers.removed(quotation, text);
    if (!bare.equals(quotation)) {
      return look(written, attachment, bare, LineNumbers.first(quotation).orElse(cited));
    }
    if (place > 0) {
      return new Citation(
          written, attachment.name(), quotation, Citation.Check.FOUND, place, paged);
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

  private Haystack haystack(Attachment attachment) {
    return new Haystack(
        attachment.name(),
        attachment.kind() == Attachment.Kind.PDF
            ? store.pages(attachment)
            : store.lines(attachment));
  }

  static boolean isTooShort(String quotation) {
    return String.join("", Haystack.pieces(quotation)).length() < SHORTEST_QUOTATION;
  }
}
