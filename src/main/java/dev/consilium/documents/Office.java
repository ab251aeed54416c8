package dev.consilium.documents;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentFactoryHelper;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Opens a Word, PowerPoint or Excel file, in memory only, and hands it to its reader. */
public final class Office {
  private static final long MOST_UNPACKED = 250L << 20;
  private static final int MOST_PARTS = 20_000;

  /** POI holds the whole of an old file as objects. */
  private static final int MOST_OLD_WORKBOOK = 10 << 20;

  private static final String SAVE_AS = "save it as .docx, .pptx, .xlsx or a PDF.";

  static {
    // POI's usual 1,000 are fewer than a long presentation has.
    ZipSecureFile.setMaxFileCount(Math.max(MOST_PARTS, ZipSecureFile.getMaxFileCount()));
  }

  private Office() {}

  /** Empty if it needs a password and this is not it. */
  public static Optional<String> read(byte[] content, String password, Extract extract)
      throws IOException {
    try {
      String text =
          FileMagic.valueOf(content) == FileMagic.OLE2
              ? compound(content, password, extract)
              : zipped(content, extract);
      extract.requireRoomFor(text.length());
      return Optional.of(text);
    } catch (EncryptedDocumentException _) {
      return Optional.empty();
    } catch (OldFileFormatException _) {
      throw extract.refusal("is in a format from before Office 97: " + SAVE_AS);
    }
  }

  /** The container of the old formats, which also wraps a new file that is encrypted. */
  private static String compound(byte[] content, String password, Extract extract)
      throws IOException {
    Biff8EncryptionKey.setCurrentUserPassword(StringUtils.defaultIfEmpty(password, null));
    try (POIFSFileSystem container = new POIFSFileSystem(new ByteArrayInputStream(content))) {
      DirectoryNode root = container.getRoot();
      if (root.hasEntryCaseInsensitive("EncryptionInfo")) {
        try (InputStream in =
            DocumentFactoryHelper.getDecryptedStream(
                root, Biff8EncryptionKey.getCurrentUserPassword())) {
          return zipped(in.readAllBytes(), extract);
        }
      }
      if (root.hasEntryCaseInsensitive("\6DataSpaces")) {
        throw extract.refusal(
            "is protected by rights management: attach a copy without the protection.");
      }
      if (root.hasEntryCaseInsensitive("WordDocument")) {
        return OldWord.read(root, extract);
      }
      if (root.hasEntryCaseInsensitive("PowerPoint Document")) {
        return OldSlides.read(root, extract);
      }
      if (!root.hasEntryCaseInsensitive("Workbook") && !root.hasEntryCaseInsensitive("Book")) {
        throw extract.refusal("is of an unsupported kind: if it is a document, " + SAVE_AS);
      }
      if (content.length > MOST_OLD_WORKBOOK) {
        throw extract.refusal(
            "is over the limit of 10 MB for an .xls file: save the part that matters as .xlsx.");
      }
      return OldWorkbook.read(root, extract);
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
  }

  private static String zipped(byte[] content, Extract extract) throws IOException {
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(content)).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      if (entries.size() > MOST_PARTS
          || entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > MOST_UNPACKED) {
        throw extract.refusal(
            "unpacks to more than the limit of 250 MB or 20,000 parts: attach the part that matters.");
      }
      OPCPackage opened = OPCPackage.open(new Checked(zip), OPCComplianceFlags.disableAll());
      PackagePart main =
          StreamSupport.stream(opened.getRelationships().spliterator(), false)
              .filter(each -> each.getRelationshipType().endsWith("/officeDocument"))
              .findFirst()
              .map(opened::getPart)
              .orElseThrow(() -> new IOException("its main part is missing"));
      if (!main.getContentType().endsWith("xml")) {
        throw extract.refusal("is a binary workbook: save it as .xlsx.");
      }
      return read(new Part(main, extract));
    } catch (InvalidFormatException e) {
      throw new IOException(e);
    }
  }

  private static String read(Part main) throws IOException {
    main.related("vbaProject").forEach(_ -> main.extract().leaveOut("macro project"));
    Xml root = main.xml();
    return switch (root.name()) {
      case "document" -> Word.read(main, root);
      case "presentation" -> Slides.read(main, root);
      case "workbook" -> Workbook.read(main, root);
      default -> throw new IOException("its main part is not a document");
    };
  }

  /**
   * Holds each entry to its stated size and checksum, so a bomb cannot understate its size, nor
   * damage change a digit.
   */
  private static final class Checked extends ZipFileZipEntrySource {
    Checked(ZipFile zip) {
      super(zip);
    }

    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
      return ChecksumInputStream.builder()
          .setChecksum(new CRC32())
          .setExpectedChecksumValue(entry.getCrc())
          .setInputStream(
              BoundedInputStream.builder()
                  .setInputStream(super.getInputStream(entry))
                  .setMaxCount(entry.getSize())
                  .get())
          .get();
    }
  }
}
