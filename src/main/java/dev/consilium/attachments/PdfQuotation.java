package dev.consilium.attachments;

import static java.util.Comparator.comparing;

import dev.consilium.support.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/**
 * Finds where a checked quotation stands in a PDF. Only letters and digits are compared, so line
 * ends, hyphens, ligatures and kinds of quote make no difference.
 */
final class PdfQuotation extends PDFTextStripper {
  private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** The glyphs from which one letter came. */
  private record Source(int first, int last) {}

  /** One piece of the quotation, among the letters. */
  private record Span(int from, int to) {}

  private final List<PdfGlyph> glyphs = new ArrayList<>();
  private final StringBuilder letters = new StringBuilder();
  private final List<Source> sources = new ArrayList<>();
  private final BitSet wordStarts = new BitSet();

  private PdfQuotation() {}

  /** It starts on {@code page}, and may run on to the next. Empty if it is not there. */
  static List<Highlight> find(Path stored, int page, String quotation) {
    try (PDDocument document = Loader.loadPDF(stored.toFile())) {
      PdfQuotation text = new PdfQuotation();
      text.setStartPage(page);
      text.setEndPage(page + 1);
      text.writeText(document, Writer.nullWriter());
      return text.locate(page, quotation);
    } catch (IOException e) {
      throw new InputException(
          "A page of an attached PDF could not be read ("
              + e.getMessage()
              + "): attach the file again.",
          e);
    }
  }

  private static String lettersOf(String text) {
    return NOT_LETTERS
        .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT))
        .replaceAll("")
        .replace('ς', 'σ');
  }

  @Override
  protected void writeString(String text, List<TextPosition> positions) {
    int first = glyphs.size();
    positions.forEach(each -> glyphs.add(PdfGlyph.of(getCurrentPageNo(), getCurrentPage(), each)));
    List<String> each =
        positions.stream().map(position -> lettersOf(position.getUnicode())).toList();
    wordStarts.set(letters.length());
    if (!String.join("", each).equals(lettersOf(text))) {
      // Right-to-left text comes reordered, so it can only be marked as a whole.
      add(lettersOf(text), new Source(first, glyphs.size() - 1));
      return;
    }
    for (int i = 0; i < each.size(); i++) {
      if (each.get(i).isEmpty()) {
        wordStarts.set(letters.length());
      }
      add(each.get(i), new Source(first + i, first + i));
    }
  }

  private void add(String more, Source source) {
    letters.append(more);
    sources.addAll(Collections.nCopies(more.length(), source));
  }

  /**
   * Whole words are preferred, so that "7 days" is not found in "17 days", and then the closest
   * pieces.
   */
  private List<Highlight> locate(int page, String quotation) {
    wordStarts.set(letters.length());
    List<String> pieces =
        Haystack.pieces(quotation).stream()
            .map(PdfQuotation::lettersOf)
            .filter(piece -> !piece.isEmpty())
            .toList();
    if (pieces.isEmpty()) {
      return List.of();
    }
    return places(pieces.getFirst(), 0)
        .filter(first -> glyphs.get(sources.get(first.from()).first()).number() == page)
        .map(first -> following(first, pieces))
        .filter(spans -> spans.size() == pieces.size())
        .min(
            comparing((List<Span> spans) -> !spans.stream().allMatch(this::isWhole))
                .thenComparingInt(spans -> spans.getLast().to() - spans.getFirst().from()))
        .stream()
        .flatMap(List::stream)
        .flatMap(this::highlights)
        .toList();
  }

  private Stream<Span> places(String piece, int from) {
    return IntStream.iterate(
            letters.indexOf(piece, from), at -> at >= 0, at -> letters.indexOf(piece, at + 1))
        .mapToObj(at -> new Span(at, at + piece.length()));
  }

  /** As many of the pieces as follow in order. */
  private List<Span> following(Span first, List<String> pieces) {
    List<Span> spans = new ArrayList<>(List.of(first));
    for (String piece : pieces.subList(1, pieces.size())) {
      places(piece, spans.getLast().to())
          .min(comparing(span -> !isWhole(span)))
          .ifPresent(spans::add);
    }
    return spans;
  }

  private boolean isWhole(Span span) {
    return wordStarts.get(span.from()) && wordStarts.get(span.to());
  }

  private Stream<Highlight> highlights(Span span) {
    List<List<PdfGlyph>> lines = new ArrayList<>();
    for (PdfGlyph glyph :
        glyphs.subList(sources.get(span.from()).first(), sources.get(span.to() - 1).last() + 1)) {
      if (lines.isEmpty() || !glyph.continues(lines.getLast().getLast())) {
        lines.add(new ArrayList<>());
      }
      lines.getLast().add(glyph);
    }
    return lines.stream().map(PdfGlyph::around).flatMap(Optional::stream);
  }
}
