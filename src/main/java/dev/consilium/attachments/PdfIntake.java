package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.consilium.guard.Guard;
import dev.consilium.models.Tokens;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/** Reads a PDF's text, and stores it with a copy that needs no password. */
final class PdfIntake {
  private static final int MOST_PAGES = 1000;

  private PdfIntake() {}

  static Attachment read(
      String name,
      byte[] content,
      String password,
      Blobs blobs,
      Guard guard,
      Consumer<String> notes)
      throws IOException {
    try (PDDocument document = Loader.loadPDF(content, password)) {
      int count = document.getNumberOfPages();
      if (count > MOST_PAGES) {
        throw new InputException(
            "%s has %s, over the limit of %s: attach the part that matters."
                .formatted(name, Words.count(count, "page"), Words.number(MOST_PAGES)));
      }
      PdfPages pages = PdfPages.of(document);
      List<String> texts = pages.texts().stream().map(text -> guard.mask(name, text)).toList();
      if (pages.figurePages.isEmpty() && texts.stream().allMatch(String::isEmpty)) {
        throw new InputException(name + " is empty: it has neither text nor figures.");
      }
      List<String> originals = pages.texts();
      Set<Integer> masked =
          IntStream.range(0, count)
              .filter(i -> !texts.get(i).equals(originals.get(i)))
              .boxed()
              .collect(toSet());
      // A credential cannot be cut out of a page reliably, so only that page's masked text is kept.
      PdfCopy copy = PdfCopy.of(document, masked, text -> guard.mask(name, text));
      if (!pages.undrawable.isEmpty()) {
        notes.accept(undrawable(name, pages.undrawable, masked.isEmpty()));
      }
      if (copy.masked() && masked.isEmpty()) {
        // No page is lost, so the attachment does not count as masked and can still go whole.
        notes.accept(Guard.notice(name));
      }
      String text = String.join("\f", texts);
      return new Attachment(
          name,
          Attachment.Kind.PDF,
          copy.bytes().length,
          count,
          Tokens.estimate(text),
          blobs.put(text.getBytes(UTF_8)),
          blobs.put(copy.bytes()),
          pages.figurePages.stream().filter(page -> !masked.contains(page - 1)).toList(),
          List.of(),
          !masked.isEmpty());
    } catch (InvalidPasswordException _) {
      throw new PasswordNeeded(name);
    }
  }

  private static String undrawable(String name, Set<Integer> pages, boolean canGoWhole) {
    return "%s has JPEG 2000 pictures, which cannot be drawn here, on %s (%s). %s attach screenshots of those that matter."
        .formatted(
            name,
            Words.count(pages.size(), "page"),
            Words.excerpt(StringUtils.join(pages, ", "), 60),
            canGoWhole
                ? "Only a model that takes the PDF itself sees them; for any other,"
                : "No model sees them, since a PDF with a masked page is never sent whole:");
  }
}
