package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.support.FileLocks;
import dev.consilium.testing.Act;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database that is too large to copy after every consultation. */
class LargeStoreTest extends WithStore {
  @TempDir static Path prepared;
  private static String firstRun = "";

  @BeforeEach
  void aLargeStoreThatWasLastCopiedLongAgo() throws IOException {
    if (firstRun.isEmpty()) {
      prepare();
      FileUtils.copyDirectory(home.toFile(), prepared.toFile());
    } else {
      FileUtils.copyDirectory(prepared.toFile(), home.toFile());
    }
  }

  private void prepare() throws IOException {
    firstRun = turn("work", "About quokkas", "Filler. ".repeat(12_000));
    Crowd.add(home, firstRun, 36, i -> "Problem " + i);
    compact();
    assertThat(Files.size(database())).isGreaterThan(DatabaseFile.SMALL);
    FileUtils.cleanDirectory(home.resolve("sessions/backups").toFile());
    provider.forgetRules();
    // With no backup at all, even a command that ends at once makes one.
    command("sessions", "pin", "work");
    Files.move(backups().getLast(), home.resolve("sessions/backups/consilium-2020-01-01.mv.db"));
  }

  private List<String> recentEntries() {
    return new DatabaseFile(home.resolve("sessions/backups/" + Backups.RECENT))
        .read(handle -> handle.select("select id from entry").mapTo(String.class).list());
  }

  @Test
  void noConsultationWaitsForTheDailyCopyAndNoneLacksABackup() throws IOException {
    String second;
    // As another process holds it while it makes the copy.
    try (Closeable _ = FileLocks.acquire(home.resolve("sessions/copies.lock"))) {
      second = turn("work", "And wombats?", "Ship it.");
      command("sessions", "rename", "work", "Marsupials");
    }
    assertThat(backups()).hasSize(1);
    assertThat(recentEntries()).as("an earlier turn is not copied again").containsExactly(second);
    String before = export(second);
    String listed = command("sessions", "--json").out();

    Files.delete(database());
    command("restore");

    assertThat(export(second)).isEqualTo(before);
    assertThat(command("sessions", "--json").json())
        .containsExactlyInAnyOrderElementsOf(new Printed(0, listed, "").json());
  }

  @Test
  void theDailyCopyIsMadeWhileModelsThinkAndWhatFollowsItIsKeptToo() throws IOException {
    provider.on(_ -> true, _ -> new Act.Hang());
    String id;
    try (Consilium consilium = Consilium.open(environment)) {
      var _ = consilium.consult(PanelRequest.of("And wombats?"));
      await().atMost(Duration.ofSeconds(60)).until(() -> backups().size() == 2);
      id = consilium.sessions().entries().getFirst().id();
    }
    String before = export(id);
    Files.delete(backups().getFirst());

    Files.delete(database());
    command("restore");

    assertThat(export(id)).isEqualTo(before);
    assertThat(export(firstRun)).contains("About quokkas");
  }

  @Test
  void damageThatOnlyTheDailyCopyMeetsIsReportedAndNotKept() throws IOException {
    Harm.replace(database(), "Problem 17", "Problem 71");
    reseal();
    provider.on(_ -> true, _ -> new Act.Hang());

    try (Consilium consilium = Consilium.open(environment)) {
      var _ = consilium.consult(PanelRequest.of("And wombats?"));
      await().atMost(Duration.ofSeconds(60)).until(() -> consilium.sessions().damage().isPresent());
    }

    assertThat(backups()).hasSize(1);
  }

  @Test
  void aDeletionRewritesOnlyTheBackupsThatHeldTheSession() throws IOException {
    turn("doomed", "About wallabies", "Visit Rottnest.");
    Path old = backups().getFirst();
    Path asItWas = Files.copy(old, files.resolve("copy"));

    command("sessions", "delete", "doomed");

    assertThat(Samples.holding(home, "Rottnest")).isEmpty();
    assertThat(Files.mismatch(old, asItWas)).isEqualTo(-1);

    command("sessions", "delete", "work");

    assertThat(Samples.holding(home.resolve("sessions"), firstRun)).isEmpty();
    assertThat(backups())
        .hasSize(2)
        .allSatisfy(
            copy ->
                assertThat(ReadBack.whole(new DatabaseFile(copy)).rows())
                    .containsEntry("ENTRY", 36L));
  }
}
