package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.settings.Spending;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damage is noticed, it never reaches the backups, and restoring loses nothing readable. */
class BackupTest extends WithStore {
  @Test
  void aDamagedFileIsNeverCopiedOverABackup() throws IOException {
    String id = turn("old", "About quokkas", "Feed the numbat.");
    turn("other", "Something else", "Ship it.");
    String before = export(id);
    Harm.zeroBlocksWith(database(), "Feed the numbat.");

    assertThat(consult().err()).contains("was damaged", "consult restore");
    assertThat(command("restore").status()).isZero();
    assertThat(export(id)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "Wait 30 days, Wait 90 days",
    "Wait 30 days, Wait \"0 days",
    "Marsupials, Marsupiels"
  })
  void oneChangedLetterIsDamage(String text, String changed) throws IOException {
    String id = turn("Marsupials", "About quokkas", "Wait 30 days.");
    String before = export(id);
    Harm.replace(database(), text, changed);

    Printed damaged = command("export", id);
    assertThat(damaged.out()).isEmpty();
    assertThat(damaged.err()).contains("was damaged", "consult restore").doesNotContain("Json");
    command("restore");
    assertThat(export(id)).isEqualTo(before);
    assertThat(command("sessions").out()).contains("Marsupials");
  }

  @Test
  void aRemovedFileIsDamageAndTheNextRunSparesItsBackup() throws IOException {
    turn("old", "About quokkas", "Ship it.");
    Files.delete(database());

    assertThat(command("sessions").err())
        .contains("was missing", "consult restore")
        .doesNotContain("no sessions yet");
    consult();
    assertThat(command("restore").err()).isEqualTo("Restored 1 session.\n");
    assertThat(command("sessions").out()).contains("About quokkas", "Is this migration safe?");
    assertThat(command("sessions").err()).isEmpty();
  }

  @Test
  void aFileThatHasGoneBackInTimeIsDamage() throws IOException {
    turn("old", "About quokkas", "Ship it.");
    byte[] earlier = Files.readAllBytes(database());
    turn("new", "About wombats", "Ship it.");
    Files.write(database(), earlier);

    assertThat(command("restore").status()).isZero();
    assertThat(command("sessions").out()).contains("About quokkas", "About wombats");
  }

  @Test
  void whatIsNewerThanTheBackupComesBackFromTheDamagedFile() throws IOException {
    String first = turn("work", "About quokkas", "Feed the numbat.");
    command("ask", "@cloud a room");
    Path backup = backups().getLast();
    byte[] stale = Files.readAllBytes(backup);
    String second = turn("work", "And wombats?", "Ship it.");
    command("sessions", "rename", "work", "Marsupials");
    Printed.by(environment, "@security more", "join", "chat/consult-1");
    String before = export(first) + export(second) + export("chat/consult-1");
    String listed = command("sessions", "--json").out();
    Spending spent = spending();
    Files.write(backup, stale);
    Harm.replace(database(), "take from cloud", "\0".repeat(15));

    assertThat(command("restore").err()).isEqualTo("Restored 2 sessions.\n");
    assertThat(export(first) + export(second) + export("chat/consult-1")).isEqualTo(before);
    assertThat(command("sessions", "--json").out()).isEqualTo(listed);
    assertThat(spending()).isEqualTo(spent);
  }

  private Spending spending() {
    try (Consilium consilium = Consilium.open(environment)) {
      return consilium.spending();
    }
  }

  @Test
  void withNoBackupTheReadablePartComesBackAndTheRestIsNamed() throws IOException {
    String harmed = turn("harmed", "About quokkas", "Wait 30 days.");
    String whole = turn("whole", "About wombats", "Ship it.");
    String before = export(whole);
    FileUtils.deleteDirectory(home.resolve("sessions/backups").toFile());
    Harm.replace(database(), "Wait 30 days", "Wait 90 days");

    assertThat(command("sessions").err()).contains("There is no backup", "consult restore");
    assertThat(command("restore").err()).contains("Restored 2 sessions.", harmed);
    assertThat(export(whole)).isEqualTo(before);
    assertThat(export(harmed)).contains("About quokkas").doesNotContain("Wait 90 days");
  }

  @Test
  void decliningKeepsTheBackupsOutOfRotation() throws IOException {
    turn("old", "About quokkas", "Ship it.");
    Files.delete(database());
    command("restore", "--decline");

    assertThat(consult().err()).doesNotContain("consult restore");
    assertThat(Samples.holding(home, "About quokkas"))
        .singleElement()
        .asString()
        .contains("damaged-");
    assertThat(Samples.holding(home.resolve("sessions/backups"), "Is this migration")).hasSize(1);
  }

  @Test
  void aSlowCopyOfAStoreThatHasSinceShrunkDoesNotReplaceANewerBackup() throws IOException {
    turn("old", "About quokkas", "Ship it.");
    DatabaseFile stale = new DatabaseFile(Files.copy(database(), files.resolve("copy.mv.db")));
    turn("new", "About wombats", "Ship it.");

    var _ = new LiveFile(database().getParent()).keepAsBackup(stale);
    Files.delete(database());

    assertThat(command("restore").status()).isZero();
    assertThat(command("sessions").out()).contains("About quokkas", "About wombats");
  }
}
