package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.drew.imaging.FileType;
import com.drew.imaging.FileTypeDetector;
import dev.consilium.support.TextFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Tells a file's format from its content. */
final class FileFormat {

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

  private static final String ZIP = "PK\3\4";

  /** The container of .doc, .ppt and .xls, and of any Office file with a password. */
  private static final String COMPOUND = "\320\317\021\340\241\261\032\341";

  /** What cannot be attached, by the names that a user is told. */
  static final Set<String> UNREAD = Set.of("HEIC", "AVIF", "OpenDocument", "binary");

  private FileFormat() {}

  /**
   * {@code pdf}, {@code office}, {@code text} or an image format, or else one of {@link #UNREAD}.
   */
  static String of(SeekableByteChannel content) throws IOException {
    byte[] start = Channels.newInputStream(content).readNBytes(TextFiles.SNIFFED_BYTES);
    String opening = new String(start, 0, Math.min(128, start.length), ISO_8859_1);
    if (StringUtils.left(opening, 16).contains("%PDF-")) {
      return "pdf";
    }
    if (opening.startsWith(COMPOUND)) {
      return "office";
    }
    if (opening.startsWith(ZIP)) {
      return opening.contains("application/vnd.oasis.opendocument")
          ? "OpenDocument"
          : isOffice(content) ? "office" : "binary";
    }
    if (opening.startsWith("\0\0\0") && opening.startsWith("ftyp", 4)) {
      String brands = StringUtils.left(opening, opening.charAt(3));
      return Strings.CS.containsAny(brands, "avif", "avis")
          ? "AVIF"
          : Strings.CS.containsAny(brands, "heic", "heix", "hevc", "mif1", "msf1")
              ? "HEIC"
              : "binary";
    }
    Optional<String> image = image(start);
    return image.isPresent() ? image.get() : TextFiles.isText(start) ? "text" : "binary";
  }

  /** The format of an image that can be read. */
  static Optional<String> image(byte[] content) throws IOException {
    byte[] start = ArrayUtils.subarray(content, 0, TextFiles.SNIFFED_BYTES);
    // "BM", "II" and "MM" also open ordinary sentences, but every image's header has a NUL.
    return Optional.ofNullable(
            IMAGE_FORMATS.get(
                FileTypeDetector.detectFileType(
                    new BufferedInputStream(new ByteArrayInputStream(start)))))
        .filter(_ -> ArrayUtils.contains(start, (byte) 0));
  }

  private static boolean isOffice(SeekableByteChannel content) {
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(content).setIgnoreLocalFileHeader(true).get()) {
      return zip.getEntry("[Content_Types].xml") != null
          && Collections.list(zip.getEntries()).stream()
              .map(ZipArchiveEntry::getName)
              .anyMatch(name -> Strings.CS.startsWithAny(name, "word/", "ppt/", "xl/"));
    } catch (IOException _) {
      // It was cut short, or only starts as an archive does.
      return false;
    }
  }
}
