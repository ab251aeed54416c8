package dev.consilium.attachments;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import dev.consilium.documents.Extract;
import dev.consilium.support.InputException;
import java.awt.Insets;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads an image into views that every provider accepts, without its metadata. */
final class ImageIntake {
  private static final long MOST_PIXELS = 100_000_000;

  /** Larger images are sampled as they are read, which bounds the heap. */
  private static final double MOST_PIXELS_IN_MEMORY = 16_000_000;

  private static final int LONGEST_SIDE = 2000;
  private static final int MOST_CLOSE_UPS = 6;
  private static final int OVERLAP = 50;
  private static final int MOST_PAGES = 100;

  private final Blobs blobs;
  private final Insets crop;
  private final List<Attachment.Picture> pictures = new ArrayList<>();

  /** {@code crop} is what a document cuts from each side, in parts of {@link Extract#WHOLE}. */
  ImageIntake(Blobs blobs, Insets crop) {
    this.blobs = blobs;
    this.crop = crop;
  }

  Attachment read(String name, byte[] content, String format, Consumer<String> notes)
      throws IOException {
    try (ImageInputStream stream =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
      ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
      try {
        reader.setInput(stream, false, true);
        reader.addIIOReadWarningListener(
            (_, warning) -> {
              // The JPEG reader paints the missing part grey and only warns.
              if (warning.matches("(?i).*(premature end|truncated).*")) {
                throw new IllegalArgumentException("it is cut short");
              }
            });
        int frames = format.equals("tiff") || format.equals("gif") ? reader.getNumImages(true) : 1;
        int pages = format.equals("tiff") ? frames : 1;
        if (pages > MOST_PAGES) {
          throw new InputException(
              name
                  + " has "
                  + pages
                  + " pages, over the limit of "
                  + MOST_PAGES
                  + " for an image: convert it to a PDF.");
        }
        if (frames > pages) {
          notes.accept(name + " is animated; only its first frame is used.");
        }
        int orientation = orientation(content);
        for (int page = 0; page < pages; page++) {
          addViews(
              cropped(Pictures.upright(decode(name, reader, page), orientation)),
              pages > 1 ? "page " + (page + 1) : "",
              format.equals("jpeg"));
        }
        return new Attachment(
            name,
            Attachment.Kind.IMAGE,
            content.length,
            pages,
            0,
            "",
            "",
            List.of(),
            pictures,
            false);
      } finally {
        reader.dispose();
      }
    }
  }

  private static BufferedImage decode(String name, ImageReader reader, int page)
      throws IOException {
    long pixels = (long) reader.getWidth(page) * reader.getHeight(page);
    if (pixels > MOST_PIXELS) {
      throw new InputException(
          name
              + " has "
              + pixels / 1_000_000
              + " megapixels, over the limit of 100: scale it down.");
    }
    int step = (int) Math.ceil(Math.sqrt(pixels / MOST_PIXELS_IN_MEMORY));
    ImageReadParam sampling = reader.getDefaultReadParam();
    sampling.setSourceSubsampling(step, step, 0, 0);
    return reader.read(page, sampling);
  }

  private BufferedImage cropped(BufferedImage image) {
    int left = share(image.getWidth(), crop.left);
    int top = share(image.getHeight(), crop.top);
    return image.getSubimage(
        left,
        top,
        image.getWidth() - left - share(image.getWidth(), crop.right),
        image.getHeight() - top - share(image.getHeight(), crop.bottom));
  }

  private static int share(long side, int parts) {
    return (int) (side * parts / Extract.WHOLE);
  }

  private static int orientation(byte[] content) throws IOException {
    try {
      return Optional.ofNullable(
              ImageMetadataReader.readMetadata(new ByteArrayInputStream(content), content.length)
                  .getFirstDirectoryOfType(ExifIFD0Directory.class))
          .map(exif -> exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
          .orElse(1);
    } catch (ImageProcessingException _) {
      return 1;
    }
  }

  /**
   * A drawing that must shrink by more than a third also goes in close-ups, so its labels stay
   * legible.
   */
  private void addViews(BufferedImage image, String caption, boolean photograph)
      throws IOException {
    add(Pictures.fitted(image, LONGEST_SIDE), caption, photograph);
    int longest = Math.max(image.getWidth(), image.getHeight());
    boolean ordinaryPhotograph =
        photograph && longest < 2 * Math.min(image.getWidth(), image.getHeight());
    if (longest <= LONGEST_SIDE * 3 / 2 || ordinaryPhotograph || !caption.isEmpty()) {
      return;
    }
    double factor = 1;
    while (tiles(image.getWidth() * factor) * tiles(image.getHeight() * factor) > MOST_CLOSE_UPS) {
      factor *= 0.95;
    }
    BufferedImage detail = Pictures.scaled(image, factor);
    int columns = tiles(detail.getWidth());
    int rows = tiles(detail.getHeight());
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int x = detail.getWidth() * column / columns;
        int y = detail.getHeight() * row / rows;
        add(
            detail.getSubimage(
                x,
                y,
                Math.min(detail.getWidth() / columns + OVERLAP, detail.getWidth() - x),
                Math.min(detail.getHeight() / rows + OVERLAP, detail.getHeight() - y)),
            "close-up, row %d of %d, column %d of %d".formatted(row + 1, rows, column + 1, columns),
            photograph);
      }
    }
  }

  private static int tiles(double side) {
    return (int) Math.ceil(side / (LONGEST_SIDE - OVERLAP));
  }

  private void add(BufferedImage view, String caption, boolean photograph) throws IOException {
    Pictures.Encoded encoded = Pictures.encode(view, photograph);
    pictures.add(
        new Attachment.Picture(
            blobs.put(encoded.bytes()),
            encoded.type(),
            view.getWidth(),
            view.getHeight(),
            encoded.bytes().length,
            caption));
  }
}
