package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.support.TextFiles;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest extends WithProvider {
  private Printed attach(byte[] content) throws IOException {
    return consult("-a", Files.write(files.resolve("export.txt"), content).toString());
  }

  private String sent() {
    return provider.asked().getFirst().prompt();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "windows-1252|Übergröße für Straßen ändern",
        "windows-1250|Příliš mnoho řádků v tabulce zákazníků zpomaluje čtení.",
        "windows-1251|Очередь заказов растёт быстрее, чем её разбирают.",
        "windows-31j|①在庫,髙島屋の倉庫から出荷する",
        "UTF-16LE|The nightly import stopped at row 812.",
        "UTF-16BE|The nightly import stopped at row 812."
      })
  void anUnmarkedEncodingIsReadAndNamedBeforeTheFirstCall(String charset, String line)
      throws IOException {
    Printed printed = attach((line + "\r\n").getBytes(Charset.forName(charset)));

    assertThat(sent()).contains(line);
    assertThat(printed.err()).startsWith("Attached: export.txt").contains("read as " + charset);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,''", "UTF-8,\uFEFF", "UTF-16LE,\uFEFF", "UTF-32BE,\uFEFF"})
  void whatIsCertainNeedsNoNote(String charset, String mark) throws IOException {
    Printed printed = attach((mark + "Zoë;5 €\r\n").getBytes(Charset.forName(charset)));

    assertThat(sent()).contains("\n1|Zoë;5 €");
    assertThat(printed.err()).doesNotContain("read as");
  }

  @Test
  void aLogCutInsideACharacterAtBothEndsIsStillUtf8() throws IOException {
    String line = "在庫の同期が完了しました。";
    byte[] log = (line + "\n").repeat(9).getBytes(UTF_8);
    attach(Arrays.copyOfRange(log, 1, log.length - 2));

    assertThat(sent()).contains(LineNumbers.added(Collections.nCopies(7, line), 2));
  }

  @Test
  void aStrayByteCostsOneCharacter() throws IOException {
    String log = "在庫の同期が完了しました。\n".repeat(9);
    Printed printed = attach(ArrayUtils.insert(0, log.getBytes(UTF_8), (byte) 0xfe));

    assertThat(sent())
        .contains(LineNumbers.added(log.lines().toList(), 1).substring("1|".length()));
    assertThat(printed.err()).contains("export.txt", "read as UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8", "windows-1252"})
  void theFirstAccentMayComeLate(String charset) throws IOException {
    String text = "17,plain row\n".repeat(60_000) + "18,Müller in Köln";
    assertThat(TextFiles.decode(text.getBytes(Charset.forName(charset))))
        .endsWith("18,Müller in Köln");
  }

  @Test
  void validUtf8IsNeverMisreadHoweverShort() throws IOException {
    for (String sample : List.of("разделить таблицу в среду", "é ok 😮😵😔😃 ✓", "分片吗？ควร 테이블")) {
      int[] points = sample.codePoints().toArray();
      for (int from = 0; from < points.length; from++) {
        for (int count = 1; from + count <= points.length; count++) {
          String text = new String(points, from, count);
          assertThat(TextFiles.decode(text.getBytes(UTF_8))).isEqualTo(text);
        }
      }
    }
  }

  @Test
  void binaryDataIsRefusedEvenBehindAHeaderOfText() throws IOException {
    byte[] noise = new byte[6000];
    new Random(7).nextBytes(noise);
    byte[] header = "# unpacks itself\n".repeat(50).getBytes(UTF_8);

    assertThat(attach(noise).err()).contains("unsupported");
    assertThat(attach(ArrayUtils.addAll(header, noise)).err()).contains("unsupported");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void settingsAndExpertsAreReadLikeAttachments() throws IOException {
    Charset wide = Charset.forName("UTF-16LE");
    String key = environment.remove("ANTHROPIC_API_KEY");
    Files.writeString(home.resolve(".env"), "ANTHROPIC_API_KEY=" + key + "\r\n", wide);
    Path experts = Files.createDirectories(home.resolve("experts"));
    Files.writeString(
        experts.resolve("tax.md"), "---\r\ntitle: Tax\r\n---\r\nYou know Zölle.\r\n", wide);

    assertThat(consult("-e", "tax,backend").err()).contains("tax.md", "read as UTF-16LE");
    assertThat(provider.asked()).anyMatch(asked -> asked.prompt().contains("You know Zölle."));
  }
}
