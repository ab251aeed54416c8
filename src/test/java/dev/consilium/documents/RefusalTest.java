package dev.consilium.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.attachments.PasswordNeeded;
import dev.consilium.support.InputException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest extends WithDocuments {
  private static final int CHECKSUM = 16;
  private static final int SIZE = 24;

  private static byte[] plan() throws Exception {
    return word("<p><r><t>Shard by tenant.</t></r></p>", Map.of());
  }

  /** Changes what the archive's directory says of the main part. */
  private static byte[] stating(int field, int value) throws Exception {
    byte[] file = plan();
    int entry = new String(file, ISO_8859_1).lastIndexOf("word/main.xml") - 46;
    return ByteBuffer.wrap(file)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(entry + field, value)
        .array();
  }

  private void assertRefused(byte[] content, String advice) {
    assertThatThrownBy(() -> read("plan.docx", content))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("plan.docx")
        .hasMessageContaining(advice);
  }

  @Test
  void damageAndBombsAreRefusedWithAdvice() throws Exception {
    assertRefused(Arrays.copyOf(plan(), 300), "cut short: open it and save a new copy");
    assertRefused(stating(CHECKSUM, 1), "damaged");
    assertRefused(stating(SIZE, 900 << 20), "limit of 250 MB");
    assertRefused(stating(SIZE, 20), "damaged");
    assertRefused(word("<p>", Map.of()), "damaged");
    assertRefused(word("<p/>", Map.of()), "is empty");
    assertRefused(
        packaged(
            "word",
            "<document></document>",
            Map.of("styles", "<!DOCTYPE s [<!ENTITY e 'x'>]><s>&e;</s>".getBytes(UTF_8))),
        "DOCTYPE");
  }

  @Test
  void aPasswordIsAskedForAndUsed() throws Exception {
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      // This mode derives its key fastest.
      Encryptor encryptor = new EncryptionInfo(EncryptionMode.binaryRC4).getEncryptor();
      encryptor.confirmPassword("sesame");
      try (OutputStream out = encryptor.getDataStream(container)) {
        out.write(plan());
      }
      byte[] locked = written(container::writeFilesystem);

      assertThatThrownBy(() -> read("plan.docx", locked)).isInstanceOf(PasswordNeeded.class);
      assertThat(store.pages(store.read("plan.docx", locked, "sesame").attachments().getFirst()))
          .containsExactly("Shard by tenant.");
    }
  }

  @ParameterizedTest
  @CsvSource({"heic,HEIC", "avif,AVIF"})
  void aPhotographThatCannotBeReadIsNamedByItsContent(
      String brand, String name, @TempDir Path folder) throws Exception {
    byte[] photo =
        ("\0\0\0\030ftyp" + brand + "\0\0\0\0mif1" + brand + "\0".repeat(40)).getBytes(ISO_8859_1);
    assertThatThrownBy(() -> read("board.jpg", photo))
        .hasMessageContainingAll(name, "export it as a JPEG or PNG");

    Files.write(folder.resolve("board"), photo);
    Files.write(folder.resolve("plan"), plan());
    intake = store.read(folder);
    assertThat(attachment().name()).endsWith("/plan");
    assertThat(notes()).contains("as " + name + ": board");
  }
}
