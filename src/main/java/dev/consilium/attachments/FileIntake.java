package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.drew.imaging.FileType;
import com.drew.imaging.FileTypeDetector;
import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;
import dev.consilium.support.TextFiles;
import dev.consilium.support.Words;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises one file by its content and reads it. Every failure names the file and the cause. */
record FileIntake(Blobs blobs, Guard guard, Consumer<String> notes) {
  private static final Map<FileType, String> IMAGE_FORMATS =
      Map.of(
          FileType.Png,
          "png",
          FileType.Jpeg,
          "jpeg",
          FileType.WebP,
          "webp",
          FileType.Gif,
          "gif",
          FileType.Bmp,
          "bmp",
          FileType.Tiff,
          "tiff");

  /** {@code pdf}, {@code text}, an image format, or {@code binary}. */
  static String format(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return format(in.readNBytes(TextFiles.SNIFFED_BYTES));
    }
  }

  private static String format(byte[] start) throws IOException {
    if (new String(start, 0, Math.min(16, start.length), UTF_8).contains("%PDF-")) {
      return "pdf";
    }
    String image =
        IMAGE_FORMATS.get(
            FileTypeDetector.detectFileType(
                new BufferedInputStream(new ByteArrayInputStream(start))));
    // "BM", "II" and "MM" also open ordinary sentences, but every image's header has a NUL.
    if (image != null && ArrayUtils.contains(start, (byte) 0)) {
      return image;
    }
    return TextFiles.isText(start) ? "text" : "binary";
  }

  Attachment read(String name, Path file, String password) {
    return read(name, () -> load(name, file), password);
  }

  Attachment read(String name, byte[] content, String password) {
    if (content.length > Attachments.MOST_BYTES) {
      throw tooLarge(name + " is");
    }
    return read(name, () -> content, password);
  }

  private byte[] load(String name, Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          name
              + (Files.exists(file)
                  ? " is not an ordinary file."
                  : " does not exist: check the path."));
    }
    if (guard.isCredentialFile(file)) {
      throw TextIntake.credential(name);
    }
    if (Files.size(file) > Attachments.MOST_BYTES) {
      throw tooLarge(name + " is " + Math.ceilDiv(Files.size(file), 1 << 20) + " MB,");
    }
    return Files.readAllBytes(file);
  }

  private static InputException tooLarge(String opening) {
    return new InputException(opening + " over the limit of 50 MB: attach the part that matters.");
  }

  private Attachment read(String name, IOSupplier<byte[]> content, String password) {
    try {
      Attachment read = byFormat(name, content.get(), password);
      if (read.masked()) {
        notes.accept(
            Guard.notice(name)
                + (read.kind() == Attachment.Kind.PDF ? " Its page is sent as text only." : ""));
      }
      return read;
    } catch (InputException e) {
      throw e;
    } catch (FileSystemException e) {
      throw new InputException(
          name
              + " could not be read or stored ("
              + requireNonNullElse(e.getReason(), "permission denied")
              + ").",
          e);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      String cause =
          requireNonNullElse(ExceptionUtils.getRootCause(e).getMessage(), "it ends too soon");
      throw new InputException(
          name + " is damaged or could not be read (" + Words.excerpt(cause, 100) + ").", e);
    } catch (OutOfMemoryError e) {
      throw new InputException(
          name + " needs more memory than there is: attach a smaller version.", e);
    }
  }

  private Attachment byFormat(String name, byte[] content, String password) throws IOException {
    String format = format(ArrayUtils.subarray(content, 0, TextFiles.SNIFFED_BYTES));
    boolean misnamed =
        content.length > 0 && name.matches("(?i).*\\.(pdf|png|jpe?g|gif|webp|bmp|tiff?)");
    if (misnamed && (format.equals("text") || format.equals("binary"))) {
      throw new InputException(name + " is damaged: its content is not what its name says.");
    }
    return switch (format) {
      case "pdf" -> PdfIntake.read(name, content, password, blobs, guard);
      case "text" -> TextIntake.read(name, content, blobs, guard, notes);
      case "binary" ->
          throw new InputException(
              name
                  + " is of an unsupported kind: attach text, a PDF, or a PNG, JPEG, WebP, GIF, BMP or TIFF image.");
      default -> new ImageIntake(blobs).read(name, content, format, notes);
    };
  }
}
