package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A store in format 1, which has no checksums, on its way to the current one. */
class MigrationTest extends WithStore {
  @BeforeEach
  void aStoreInFormatOne() throws IOException {
    unpack("format-1.zip");
    // The fixture is compressed, and these tests look for words in it.
    new DatabaseFile(database()).compact();
  }

  @Test
  void theOldFileIsKeptAsABackupThatDeletionAlsoReaches() throws IOException {
    byte[] old = Files.readAllBytes(database());
    consult();
    Path kept = Backups.in(home.resolve("sessions/backups")).getLast();
    assertThat(kept).hasBinaryContent(old);

    String pinned = command("sessions", "--json").json().at("/0/id").asText();
    assertThat(command("sessions", "delete", pinned).status()).isZero();
    assertThat(new DatabaseFile(kept).read(Formats::of)).isEqualTo(1);
    assertThat(ReadBack.whole(new DatabaseFile(kept)).rows()).containsEntry("SESSION", 2L);
    assertThat(Samples.holding(home.resolve("sessions"), pinned)).isEmpty();
  }

  @Test
  void aJavaStepRewritesEventsAndTheirChecksumsFollow() {
    DatabaseFile file = new DatabaseFile(database());
    Formats.migrate(
        file,
        2,
        Map.of(
            2,
            handle -> handle.execute("update event set body = replace(body, 'quokkas', 'emus')")));

    assertThat(ReadBack.whole(file).events()).isEqualTo(160);
    assertThat(
            file.<List<String>>read(
                h -> h.select("select body from event").mapTo(String.class).list()))
        .anyMatch(body -> body.contains("About emus"))
        .noneMatch(body -> body.contains("quokkas"));
  }

  @Test
  void aDamagedOneIsNotMigratedButRestored() throws IOException {
    Files.copy(
        database(),
        Files.createDirectories(home.resolve("sessions/backups"))
            .resolve("consilium-2020-01-01.mv.db"));
    Harm.zeroBlocksWith(database(), "Sunday is free");

    assertThat(command("sessions").err()).contains("was damaged", "consult restore");
    assertThat(command("restore").err()).isEqualTo("Restored 3 sessions.\n");
    assertThat(command("export", "订单").out()).contains("Sunday is free");
  }

  @Test
  void withNoBackupAnEntryIsCutAtItsDamageAndLaterOnesComeBackWhole() throws IOException {
    Harm.replace(database(), "The table is tiny", "The table\0is tiny");
    JsonNode expected = Json.MAPPER.readTree(home.resolve("expected.json").toFile());
    String harmed = expected.at("/sessions/0/entries/0/id").asText();
    String later = expected.at("/sessions/1/entries/0/id").asText();

    assertThat(command("restore").err()).contains(harmed).doesNotContain(later);
    assertThat(export(harmed)).contains("About quokkas").doesNotContain("is tiny", "Sunday is");
    assertThat(command("export", later, "--format", "json").json().path("experts"))
        .isEqualTo(expected.path(later).path("experts"))
        .isNotEmpty();
  }
}
