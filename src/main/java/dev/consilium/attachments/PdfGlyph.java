package dev.consilium.attachments;

import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;

/**
 * Where one glyph is on its cropped page, before that is turned.
 *
 * @param up from its baseline, as long as its font is high
 */
record PdfGlyph(int number, PDPage page, Point2D start, Point2D end, Point2D up) {
  private static final double ASCENT = 0.9;
  private static final double DESCENT = 0.25;

  static PdfGlyph of(int number, PDPage page, TextPosition text) {
    Matrix matrix = text.getTextMatrix();
    double size = Math.hypot(matrix.getShearX(), matrix.getScaleY());
    // A Type 3 font has a scale of its own, so its size says nothing.
    double scale =
        text.getFont() instanceof PDType3Font && size > 0 ? 1.5 * text.getHeightDir() / size : 1;
    return new PdfGlyph(
        number,
        page,
        new Point2D.Double(matrix.getTranslateX(), matrix.getTranslateY()),
        new Point2D.Double(text.getEndX(), text.getEndY()),
        new Point2D.Double(matrix.getShearX() * scale, matrix.getScaleY() * scale));
  }

  /** Whether it is on the line of {@code before}, and not in another column. */
  boolean continues(PdfGlyph before) {
    double size = up.distance(0, 0);
    double rise =
        (start.getX() - before.end.getX()) * up.getX()
            + (start.getY() - before.end.getY()) * up.getY();
    return number == before.number
        && Math.abs(rise) < 0.6 * size * size
        && start.distance(before.end) < 3 * size;
  }

  /** Around the glyphs of one line. Empty if they are cropped away. */
  static Optional<Highlight> around(List<PdfGlyph> line) {
    PdfGlyph first = line.getFirst();
    Path2D corners = new Path2D.Double();
    corners.moveTo(first.start.getX(), first.start.getY());
    for (PdfGlyph glyph : line) {
      for (Point2D at : List.of(glyph.start, glyph.end)) {
        for (double height : List.of(ASCENT, -DESCENT)) {
          corners.lineTo(
              at.getX() + glyph.up.getX() * height, at.getY() + glyph.up.getY() * height);
        }
      }
    }
    PDRectangle crop = first.page.getCropBox();
    AffineTransform drawn =
        AffineTransform.getQuadrantRotateInstance(first.page.getRotation() / 90, 0.5, 0.5);
    drawn.translate(0, 1);
    drawn.scale(1 / crop.getWidth(), -1 / crop.getHeight());
    corners.transform(drawn);
    Rectangle2D box = corners.getBounds2D().createIntersection(new Rectangle2D.Double(0, 0, 1, 1));
    return box.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Highlight(first.number, box.getX(), box.getY(), box.getWidth(), box.getHeight()));
  }
}
