package dev.consilium.attachments;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.documents.Extract;
import dev.consilium.documents.Office;
import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises one file by its content and reads it. Every failure names the file and the cause. */
record FileIntake(Blobs blobs, Guard guard, Consumer<String> notes) {
  private static final String SAVE_AGAIN = "open it and save a new copy.";

  /** As {@link FileFormat#of} names it. */
  static String format(Path file) throws IOException {
    try (SeekableByteChannel content = Files.newByteChannel(file)) {
      return FileFormat.of(content);
    }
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
          name
              + " is damaged or could not be read ("
              + Words.excerpt(guard.mask(cause), 100)
              + "): "
              + SAVE_AGAIN,
          e);
    } catch (OutOfMemoryError e) {
      throw new InputException(
          name + " needs more memory than there is: attach a smaller version.", e);
    }
  }

  private Attachment byFormat(String name, byte[] content, String password) throws IOException {
    String format = FileFormat.of(new SeekableInMemoryByteChannel(content));
    boolean misnamed =
        content.length > 0 && name.matches("(?i).*\\.(pdf|png|jpe?g|gif|webp|bmp|tiff?)");
    if (misnamed && (format.equals("text") || format.equals("binary"))) {
      throw new InputException(name + " is damaged: its content is not what its name says.");
    }
    if (FileFormat.UNREAD.contains(format)) {
      throw new InputException(name + " is " + unreadable(name, format));
    }
    return switch (format) {
      case "pdf" -> PdfIntake.read(name, content, password, blobs, guard, notes);
      case "text" -> TextIntake.read(name, content, blobs, guard, notes);
      case "office" -> {
        DocumentIntake document = new DocumentIntake(name, blobs, guard, notes);
        yield document.store(
            Office.read(content, password, document.extract())
                .orElseThrow(() -> new PasswordNeeded(name)),
            content.length);
      }

      default -> new ImageIntake(blobs, Extract.UNCROPPED).read(name, content, format, notes);
    };
  }

  private static String unreadable(String name, String format) {
    return switch (format) {
      case "HEIC" ->
          "a HEIC (HEIF) image, which cannot be read: export it as a JPEG or PNG, or paste a screenshot of it.";
      case "AVIF" ->
          "an AVIF image, which cannot be read: export it as a JPEG or PNG, or paste a screenshot of it.";
      case "OpenDocument" ->
          "an OpenDocument file, which cannot be read: save it as .docx, .pptx, .xlsx or a PDF.";
      default ->
          name.matches("(?i).*\\.(doc|ppt|xls)[xm]?")
              ? "damaged or cut short: " + SAVE_AGAIN
              : "of an unsupported kind: attach text, a PDF, a Word, PowerPoint or Excel file, or a PNG, JPEG, WebP, GIF, BMP or TIFF image.";
    };
  }
}
