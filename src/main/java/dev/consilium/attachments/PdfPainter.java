package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.consilium.support.InputException;
import java.awt.geom.AffineTransform;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;

/**
 * Draws a PDF's pages, with a notice in place of each JPEG 2000 picture, where PDFBox would leave a
 * blank. The usual decoder's licence conflicts with ours.
 */
final class PdfPainter extends PDFRenderer {
  private static final int SIDE = 100;
  private static final String NOTICE =
      """
      0.85 g 0 0 100 100 re f
      0 g BT /F 7 Tf 10 TL 12 62 Td (A JPEG 2000 picture) ' (could not be drawn here.) ' ET
      """;

  private PdfPainter(PDDocument document) {
    super(document);
    setSubsamplingAllowed(true);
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

  static boolean cannotDraw(PDImage picture) {
    return "jpx".equals(picture.getSuffix());
  }

  @Override
  protected PageDrawer createPageDrawer(PageDrawerParameters parameters) throws IOException {
    return new PageDrawer(parameters) {
      @Override
      public void drawImage(PDImage picture) throws IOException {
        if (cannotDraw(picture)) {
          showForm(notice());
        } else {
          super.drawImage(picture);
        }
      }
    };
  }

  /** It fills the unit square, as a picture does. */
  private PDFormXObject notice() throws IOException {
    PDFormXObject form = new PDFormXObject(document);
    form.setBBox(new PDRectangle(SIDE, SIDE));
    form.setMatrix(AffineTransform.getScaleInstance(1.0 / SIDE, 1.0 / SIDE));
    PDResources fonts = new PDResources();
    fonts.put(COSName.F, new PDType1Font(Standard14Fonts.FontName.HELVETICA));
    form.setResources(fonts);
    try (OutputStream out = form.getContentStream().createOutputStream()) {
      out.write(NOTICE.getBytes(US_ASCII));
    }
    return form;
  }
}
