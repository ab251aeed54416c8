package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.guard.Guard;
import dev.consilium.models.Tokens;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.rendering.PDFRenderer;

/** Reads a PDF's text, stores a copy that needs no password, and draws its pages on demand. */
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
            name
                + " has "
                + Words.count(count, "page")
                + ", over the limit of 1,000: attach the part that matters.");
      }
      PdfPages pages = PdfPages.of(document);
      List<String> texts = pages.texts().stream().map(text -> guard.mask(name, text)).toList();
      if (pages.figurePages.isEmpty() && texts.stream().allMatch(String::isEmpty)) {
        throw new InputException(name + " is empty: it has neither text nor figures.");
      }
      List<String> originals = pages.texts();
      List<Integer> masked =
          IntStream.range(0, count)
              .filter(i -> !texts.get(i).equals(originals.get(i)))
              .boxed()
              .toList();
      for (int index : masked) {
        // A credential cannot be cut out of a page reliably, so only that page's masked text is
        // kept.
        document.getPage(index).getCOSObject().removeItem(COSName.CONTENTS);
        document.getPage(index).setResources(new PDResources());
        // Comments and form values count as the page's text.
        document.getPage(index).getAnnotations().forEach(note -> note.getCOSObject().clear());
        document.getPage(index).getCOSObject().removeItem(COSName.ANNOTS);
        document.getDocumentCatalog().setAcroForm(null);
        pages.figurePages.remove(Integer.valueOf(index + 1));
      }
      if (!pages.undrawable.isEmpty()) {
        notes.accept(
            "%s has JPEG 2000 pictures, which cannot be drawn here, on %s (%s). Only a model that takes the PDF itself sees them; for any other, attach screenshots of those that matter."
                .formatted(
                    name,
                    Words.count(pages.undrawable.size(), "page"),
                    Words.excerpt(StringUtils.join(pages.undrawable, ", "), 60)));
      }
      byte[] copy = document.isEncrypted() || !masked.isEmpty() ? rewritten(document) : content;
      String text = String.join("\f", texts);
      return new Attachment(
          name,
          Attachment.Kind.PDF,
          copy.length,
          count,
          Tokens.estimate(text),
          blobs.put(text.getBytes(UTF_8)),
          blobs.put(copy),
          pages.figurePages,
          List.of(),
          !masked.isEmpty());
    } catch (InvalidPasswordException _) {
      throw new PasswordNeeded(name);
    }
  }

  private static byte[] rewritten(PDDocument document) throws IOException {
    document.setAllSecurityToBeRemoved(true);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    document.save(out);
    return out.toByteArray();
  }

  /** Draws pages, numbered from 1, at most {@code longestSide} pixels long. */
  static List<Pictures.Encoded> draw(Path stored, List<Integer> pages, int longestSide) {
    try (PDDocument document = Loader.loadPDF(stored.toFile())) {
      PDFRenderer renderer = new PdfPainter(document);
      List<Pictures.Encoded> drawn = new ArrayList<>();
      for (int page : pages) {
        PDRectangle box = document.getPage(page - 1).getCropBox();
        drawn.add(
            Pictures.encode(
                renderer.renderImage(
                    page - 1, longestSide / Math.max(box.getWidth(), box.getHeight())),
                false));
      }
      return drawn;
    } catch (IOException e) {
      throw new InputException(
          "A page of an attached PDF could not be drawn ("
              + e.getMessage()
              + "): attach the file again.",
          e);
    }
  }
}
