package dev.consilium.attachments;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * A citation that may be of a repository's file, as it was written. {@code last} is 0 without a
 * range.
 */
record CodeCitation(String written, String file, String quotation, int first, int last) {
  /** Empty if no such file was read. */
  Optional<Citation> checked(List<Excerpt> read) {
    List<Excerpt> meant =
        Excerpt.merged(read.stream().filter(this::isMeant).toList()).stream()
            .sorted(
                comparing((Excerpt each) -> each.file().endsWith(Excerpt.BEFORE))
                    .thenComparing(each -> !each.file().equals(file))
                    .thenComparing(each -> !each.holds(first, first)))
            .toList();
    if (meant.isEmpty()) {
      return Optional.empty();
    }
    if (CitationChecker.isTooShort(quotation)) {
      return Optional.of(as(meant.getFirst(), Citation.Check.UNCHECKABLE, first, 0));
    }
    return meant.stream()
        .flatMap(each -> foundIn(each).stream())
        .findFirst()
        .or(() -> Optional.of(as(meant.getFirst(), Citation.Check.NOT_FOUND, first, 0)));
  }

  private boolean isMeant(Excerpt excerpt) {
    return ("/" + Strings.CS.removeEnd(excerpt.file(), Excerpt.BEFORE))
        .endsWith("/" + Strings.CS.removeStart(Strings.CS.removeEnd(file, Excerpt.BEFORE), "./"));
  }

  private Optional<Citation> foundIn(Excerpt excerpt) {
    Haystack text = new Haystack(excerpt.file(), excerpt.lines());
    int claimed = Math.clamp(first - excerpt.first() + 1L, 1, excerpt.lines().size());
    // A prompt escapes what looks like one of its own tags, and a quotation has no line ends.
    return Stream.of(quotation, quotation.replace("&lt;", "<").replace("\\n", " "))
        .map(words -> text.placeOf(words, claimed))
        .filter(place -> place > 0)
        .findFirst()
        .map(
            place -> {
              int line = excerpt.first() + place - 1;
              boolean rangeHolds = first <= line && line <= last && excerpt.holds(first, last);
              return as(
                  excerpt,
                  Citation.Check.FOUND,
                  rangeHolds ? first : line,
                  rangeHolds ? last : line);
            });
  }

  private Citation as(Excerpt excerpt, Citation.Check check, int line, int lastLine) {
    return new Citation(written, excerpt.file(), quotation, check, line, false, lastLine);
  }
}
