package dev.consilium.attachments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.settings.Settings;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CitationTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "[schema.sql, line 9: \"on delete   CASCADE\"]|found at line 3",
        "[schema.sql: “orders ( id bigint”]|found at line 1",
        "[schema.sql, line 1: \"create table … cascade\"]|found at line 1",
        "[schema.sql, line 3: \"on delete restrict\"]|NOT FOUND",
        "[design.pdf, p. 1: \"kept for 70 days\"]|found on page 2",
        "[design.pdf, p. 2: \"kept for 7\"]|NOT FOUND",
        "[design.pdf, page 2: \"Replication is\"]|found on page 2",
        "[design.pdf, p. 3: \"a label in a scan\"]|cannot be checked",
        "[design.pdf, p. 2]|cannot be checked",
        "[notes.md, line 1: \"kept for 7 days in the archive\"]|found at line 1",
        "[notes.md, line 3: \"保留七天\"]|found at line 3",
        "[spring.jpa.ddl-auto: \"none\"]|",
        "[map.png]|cannot be checked",
        "[invented.txt, line 1: \"anything\"]|NOT FOUND",
        "[F3] and items[0] and [a link](https://example.org)|"
      })
  void eachCitationIsCheckedAgainstTheAttachedText(String text, String verdict) throws IOException {
    Attachments store =
        Samples.attachments(
            Settings.load(Map.of("CONSULT_HOME", folder.resolve("home").toString())));
    Intake intake =
        store.read(
            Files.writeString(
                folder.resolve("schema.sql"),
                "create table orders (\n  id bigint,\n  ON DELETE CASCADE\n)"),
            Files.writeString(
                folder.resolve("notes.md"), "-- kept for **7 days**\n-- in the archive\n数据保留\n七天"),
            Samples.png(folder.resolve("map.png")),
            Samples.pdf(
                folder.resolve("design.pdf"),
                "Title",
                "Repli-\ncation is kept for 70 days",
                Samples.SCANNED_PAGE));

    assertThat(new CitationChecker(intake.attachments(), store).check("As " + text + " shows."))
        .extracting(Citation::verdict)
        .containsExactlyElementsOf(Stream.ofNullable(verdict).toList());
  }
}
