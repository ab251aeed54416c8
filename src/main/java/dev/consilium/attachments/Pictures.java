package dev.consilium.attachments;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import javax.imageio.ImageIO;

/** Pixel work: flattening, turning, scaling and encoding. */
final class Pictures {
  private static final int LARGEST_PNG = 1_500_000;

  /** Clockwise quarter turns for each EXIF orientation, made after any mirroring. */
  private static final int[] TURNS = {0, 0, 0, 2, 2, 3, 1, 1, 3};

  private static final Set<Integer> MIRRORED = Set.of(2, 4, 5, 7);

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  record Encoded(String type, byte[] bytes) {}

  private Pictures() {}

  /** Opaque and the right way up. */
  static BufferedImage upright(BufferedImage source, int orientation) {
    int turns = orientation > 0 && orientation < TURNS.length ? TURNS[orientation] : 0;
    int width = turns % 2 == 0 ? source.getWidth() : source.getHeight();
    int height = turns % 2 == 0 ? source.getHeight() : source.getWidth();
    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = result.createGraphics();
    canvas.setColor(backdrop(source));
    canvas.fillRect(0, 0, width, height);
    canvas.translate(width / 2.0, height / 2.0);
    canvas.transform(AffineTransform.getQuadrantRotateInstance(turns));
    canvas.scale(MIRRORED.contains(orientation) ? -1 : 1, 1);
    canvas.translate(-source.getWidth() / 2.0, -source.getHeight() / 2.0);
    canvas.drawImage(source, 0, 0, null);
    canvas.dispose();
    return result;
  }

  /** A colour that shows whatever borders on transparency: lines and labels, not fills. */
  private static Color backdrop(BufferedImage image) {
    long light = 0;
    long dark = 0;
    int[] row = new int[image.getWidth()];
    for (int y = 0;
        image.getColorModel().hasAlpha() && y < image.getHeight();
        y += 1 + image.getHeight() / 1000) {
      image.getRGB(0, y, row.length, 1, row, 0, row.length);
      for (int x = 1; x < row.length; x++) {
        if (row[x] >>> 24 > 64 && row[x - 1] >>> 24 <= 64) {
          int brightness =
              (3 * (row[x] >> 16 & 255) + 6 * (row[x] >> 8 & 255) + (row[x] & 255)) / 10;
          light += brightness > 200 ? 1 : 0;
          dark += brightness < 90 ? 1 : 0;
        }
      }
    }
    return light * 20 <= dark
        ? Color.WHITE
        : dark * 20 <= light ? new Color(0x202020) : new Color(0x909090);
  }

  /** Halves repeatedly, because one large step would skip thin lines. */
  static BufferedImage scaled(BufferedImage source, double factor) {
    int targetWidth = (int) Math.max(1, source.getWidth() * factor);
    int targetHeight = (int) Math.max(1, source.getHeight() * factor);
    BufferedImage image = source;
    while (image.getWidth() > targetWidth || image.getHeight() > targetHeight) {
      BufferedImage smaller =
          new BufferedImage(
              Math.max(targetWidth, image.getWidth() / 2),
              Math.max(targetHeight, image.getHeight() / 2),
              BufferedImage.TYPE_INT_RGB);
      Graphics2D canvas = smaller.createGraphics();
      canvas.setRenderingHint(
          RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
      canvas.drawImage(image, 0, 0, smaller.getWidth(), smaller.getHeight(), null);
      canvas.dispose();
      image = smaller;
    }
    return image;
  }

  static BufferedImage fitted(BufferedImage image, int longestSide) {
    return scaled(image, (double) longestSide / Math.max(image.getWidth(), image.getHeight()));
  }

  /** PNG keeps labels sharp; JPEG is for photographs and whatever PNG cannot make small. */
  static Encoded encode(BufferedImage image, boolean photograph) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImageIO.write(image, photograph ? "jpeg" : "png", out);
    return photograph || out.size() <= LARGEST_PNG
        ? new Encoded(photograph ? "image/jpeg" : "image/png", out.toByteArray())
        : encode(image, true);
  }
}
