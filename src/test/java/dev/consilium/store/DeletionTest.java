package dev.consilium.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.consilium.Consilium;
import dev.consilium.Estimate;
import dev.consilium.PanelRequest;
import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.panel.PanelEvent;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Session;
import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A deleted session is nowhere, and deleting it costs no other. */
class DeletionTest extends WithStore {
  private String kept;
  private String keptExport;

  @BeforeEach
  void twoSessions() {
    kept = turn("kept", "About wombats", "Feed the numbat.");
    turn("doomed", "About quokkas", "Visit Rottnest.");
    keptExport = export(kept);
  }

  private void assertGone() throws IOException {
    for (String word : List.of("quokkas", "Rottnest", "doomed")) {
      assertThat(Samples.holding(home, word)).as(word).isEmpty();
    }
  }

  @Test
  void everyBackupIsScrubbedAndKept() throws IOException {
    addFourEarlierDays();
    Harm.replace(backups().get(1), "Feed the numbat", "Feed the wombat");
    assertThat(command("sessions", "delete", "doomed").status()).isZero();

    assertGone();
    assertThat(backups()).hasSize(5);
    for (Path newer : backups().subList(1, 5)) {
      Files.delete(newer);
    }
    Files.delete(database());
    command("restore");
    assertThat(export(kept)).isEqualTo(keptExport);
  }

  @Test
  void deletingFromADamagedStoreLeavesItsBackups() throws IOException {
    addFourEarlierDays();
    try (Consilium consilium = Consilium.open(environment)) {
      Session doomed = consilium.sessions().get("doomed");
      consilium.sessions().delete(doomed);
      Harm.whileUnlocked(home, () -> Harm.zeroBlocksWith(database(), "Feed the numbat."));
    }

    assertThat(backups()).hasSize(5);
    assertGone();
    assertThat(command("restore").err()).isEqualTo("Restored 1 session.\n");
    assertThat(export(kept)).isEqualTo(keptExport);
    assertGone();
  }

  @Test
  void aSessionThatCouldStillBeUndoneIsNotRestored() throws IOException {
    try (Consilium window = Consilium.open(environment)) {
      window.sessions().delete(window.sessions().get("doomed"));
      Harm.whileUnlocked(home, () -> Files.write(database(), new byte[0]));

      assertThat(command("restore").err()).isEqualTo("Restored 1 session.\n");
      assertThat(command("sessions").out()).contains("kept").doesNotContain("doomed");
    }
    assertGone();
  }

  @Test
  void aLaterCommandFinishesADeletionThatWasCutShort() throws IOException {
    String doomed;
    try (Database database = new Database(new Home(home))) {
      SessionStore store = new SessionStore(database);
      doomed = store.find("doomed").orElseThrow().id();
      store.hide(doomed);
    }
    Files.setLastModifiedTime(
        home.resolve("sessions/deleted").resolve(doomed), FileTime.fromMillis(0));

    assertThat(export(kept)).isEqualTo(keptExport);
    assertGone();
  }

  @Test
  void aDatabaseThatWasSetAsideDoesNotKeepIt() throws IOException {
    Harm.zeroBlocksWith(database(), "Feed the numbat.");
    assertThat(command("restore").status()).isZero();
    command("sessions", "delete", "doomed");

    assertGone();
    assertThat(export(kept)).isEqualTo(keptExport);
  }

  @Test
  void anAttachmentThatOnlyABackupStillNeedsIsKept() throws IOException {
    String file = Files.writeString(files.resolve("a.txt"), "bothuse").toString();
    consult("-a", file);
    Files.delete(database());
    consult("-a", file, "--memory-session", "later");
    command("sessions", "delete", "later");

    assertThat(Samples.holding(home.resolve("sessions/attachments"), "bothuse")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommandThatSaidItContinuesASessionIsRefusedIfThatGoes(boolean nameIsTakenAgain) {
    ByteArrayOutputStream said =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int start, int length) {
            super.write(bytes, start, length);
            if (new String(bytes, start, length, UTF_8).startsWith("Continuing")) {
              command("sessions", "delete", "doomed");
              if (nameIsTakenAgain) {
                turn("doomed", "A fresh start", "Ship it.");
              }
              provider.forgetRequests();
            }
          }
        };
    int status =
        Cli.run(
            List.of("-p", "And then?", "--memory-session", "doomed"),
            environment,
            new Terminal(InputStream.nullInputStream(), said, said, () -> false));

    assertThat(said.toString(UTF_8)).contains("Continuing", "was deleted");
    assertThat(status).isEqualTo(2);
    assertThat(provider.asked()).isEmpty();
    assertThat(command("sessions").out().contains("doomed")).isEqualTo(nameIsTakenAgain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hidden", "purged", "replaced"})
  void aFollowUpThatWasPlannedBeforeTheDeletionIsRefused(String fate) throws IOException {
    try (Consilium consilium = Consilium.open(environment);
        Database database = new Database(new Home(home))) {
      Estimate planned = consilium.estimate(PanelRequest.of("And then?").session("doomed"));
      assertThat(planned.plan().material().followsOn()).isTrue();
      Session doomed = consilium.sessions().get("doomed");
      consilium.sessions().delete(doomed);
      if (!fate.equals("hidden")) {
        consilium.sessions().purge(doomed);
      }
      if (fate.equals("replaced")) {
        turn("doomed", "A fresh start", "Ship it.");
      }

      assertThatThrownBy(
              () ->
                  EventStore.ofRuns(database)
                      .create(
                          planned.plan().id(),
                          "And then?",
                          List.of(new PanelEvent.Started(Instant.now(), planned.plan())),
                          new Filing("doomed", Origin.USER, List.of(), doomed.id())))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("deleted");
    }
    assertThat(Samples.holding(home, "quokkas")).isEmpty();
  }
}
