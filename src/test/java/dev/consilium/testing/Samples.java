package dev.consilium.testing;

import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Blobs;
import dev.consilium.guard.Guard;
import dev.consilium.settings.Settings;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import javax.imageio.ImageIO;
import org.apache.commons.io.FileUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;

/** Small attachments, made on the spot. */
public final class Samples {
  public static final String DIAGRAM_PAGE = "<diagram>";
  public static final String SCANNED_PAGE = "<scan>";

  private Samples() {}

  /** Two boxes and a line between them, in {@code ink} on a transparent ground. */
  public static BufferedImage diagram(int width, int height, Color ink) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    Graphics2D pen = image.createGraphics();
    pen.setColor(ink);
    pen.drawRect(width / 10, height / 4, width / 4, height / 2);
    pen.drawRect(width * 13 / 20, height / 4, width / 4, height / 2);
    pen.fillRect(width * 7 / 20, height / 2 - 2, width * 3 / 10, 5);
    return image;
  }

  /** Makes its folders too. */
  public static Path text(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  public static Path png(Path file) throws IOException {
    ImageIO.write(diagram(600, 300, Color.BLACK), "png", file.toFile());
    return file;
  }

  /** Each page is its line of text, or one of the two constants. */
  public static Path pdf(Path file, String... pages) throws IOException {
    try (PDDocument document = new PDDocument()) {
      PDFont font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
      for (String content : pages) {
        PDPage page = new PDPage();
        document.addPage(page);
        try (PDPageContentStream pen = new PDPageContentStream(document, page)) {
          if (content.equals(DIAGRAM_PAGE)) {
            pen.addRect(100, 500, 120, 80);
            pen.addRect(350, 500, 120, 80);
            pen.moveTo(220, 540);
            pen.lineTo(350, 540);
            pen.stroke();
          } else if (content.equals(SCANNED_PAGE)) {
            pen.drawImage(
                LosslessFactory.createFromImage(document, diagram(400, 200, Color.BLACK)),
                100,
                400);
          } else {
            pen.beginText();
            pen.setFont(font, 12);
            pen.setLeading(15);
            pen.newLineAtOffset(60, 720);
            for (String line : content.lines().toList()) {
              pen.showText(line);
              pen.newLine();
            }
            pen.endText();
          }
        }
      }
      document.save(file.toFile());
    }
    return file;
  }

  public static Path locked(Path pdf, String userPassword) throws IOException {
    try (PDDocument document = Loader.loadPDF(Files.readAllBytes(pdf))) {
      document.protect(
          new StandardProtectionPolicy("owner", userPassword, new AccessPermission(0)));
      document.save(pdf.toFile());
    }
    return pdf;
  }

  /** The files under {@code folder} that hold {@code text}. */
  public static List<String> holding(Path folder, String text) throws IOException {
    List<String> found = new ArrayList<>();
    for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
      byte[] bytes;
      try {
        bytes = Files.readAllBytes(file.toPath());
      } catch (NoSuchFileException _) {
        // The store has just renamed one of its drafts.
        continue;
      }
      InputStream in = new ByteArrayInputStream(bytes);
      if (new String(
              (file.getName().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(),
              StandardCharsets.ISO_8859_1)
          .contains(text)) {
        found.add(folder.relativize(file.toPath()).toString());
      }
    }
    return found;
  }

  public static Attachments attachments(Settings settings) {
    return new Attachments(new Guard(settings), new Blobs(settings.home()));
  }
}
