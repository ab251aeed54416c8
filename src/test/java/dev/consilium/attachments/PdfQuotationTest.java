package dev.consilium.attachments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Samples;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PdfQuotationTest {
  @TempDir Path folder;

  private Path pdf(String... pages) throws IOException {
    return Samples.pdf(folder.resolve("design.pdf"), pages);
  }

  @ParameterizedTest
  @CsvSource({"0,false", "0,true", "90,true", "180,true", "270,true", "90,false"})
  void itCoversTheInkHoweverThePageIsTurnedOrCropped(int rotation, boolean cropped)
      throws IOException {
    Path file = pdf("Events are kept, un-\ntouched, for 7 days");
    try (PDDocument document = Loader.loadPDF(Files.readAllBytes(file))) {
      document.getPage(0).setRotation(rotation);
      if (cropped) {
        document.getPage(0).setCropBox(new PDRectangle(40, 500, 400, 260));
      }
      document.save(file.toFile());
    }

    List<Highlight> lines = PdfQuotation.find(file, 1, "events are *kept*, untouched, for 7 days.");

    assertThat(lines).hasSize(2);
    BufferedImage page =
        ImageIO.read(
            new ByteArrayInputStream(PdfPainter.draw(file, List.of(1), 800).getFirst().bytes()));
    Rectangle2D marked = box(lines.getFirst(), page).createUnion(box(lines.getLast(), page));
    Rectangle ink = new Rectangle(-1, -1);
    for (int y = 0; y < page.getHeight(); y++) {
      for (int x = 0; x < page.getWidth(); x++) {
        if ((page.getRGB(x, y) & 255) < 128) {
          ink.add(x, y);
        }
      }
    }
    assertThat(marked.contains(ink)).as("%s holds %s", marked, ink).isTrue();
    assertThat(marked.getWidth() * marked.getHeight())
        .isLessThan(1.4 * ink.getWidth() * ink.getHeight());
  }

  private static Rectangle2D box(Highlight line, BufferedImage page) {
    return new Rectangle2D.Double(
        line.x() * page.getWidth() - 1,
        line.y() * page.getHeight() - 1,
        line.width() * page.getWidth() + 2,
        line.height() * page.getHeight() + 2);
  }

  /** From 1, as {@link Samples} sets them on a Letter page. */
  private static long line(Highlight highlight) {
    return Math.round((highlight.y() * 792 - 61) / 15) + 1;
  }

  @Test
  void itPrefersWholeWordsAndMarksOnlyWhatIsQuotedAroundAnEllipsis() throws IOException {
    Path file = pdf("Logs stay 17 days\nLogs of events\nwhich nobody reads\nstay 7 days");

    assertThat(PdfQuotation.find(file, 1, "7 days"))
        .extracting(PdfQuotationTest::line)
        .containsExactly(4L);
    assertThat(PdfQuotation.find(file, 1, "Logs […] stay 7 days"))
        .extracting(PdfQuotationTest::line)
        .containsExactly(2L, 4L);
  }

  @Test
  void itRunsOnToTheNextPageAndMarksNothingThatIsNotThere() throws IOException {
    Path file = pdf("Events are kept", "for 7 days", Samples.SCANNED_PAGE);

    assertThat(PdfQuotation.find(file, 1, "kept for 7 days"))
        .extracting(Highlight::page)
        .containsExactly(1, 2);
    assertThat(PdfQuotation.find(file, 1, "for 7 days")).isEmpty();
    assertThat(PdfQuotation.find(file, 1, "kept for ever")).isEmpty();
    assertThat(PdfQuotation.find(file, 1, "...")).isEmpty();
    assertThat(PdfQuotation.find(file, 3, "kept")).isEmpty();
  }
}
