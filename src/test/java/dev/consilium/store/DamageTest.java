package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Step;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.JsonReport;
import dev.consilium.run.RunEvent;
import dev.consilium.sessions.Session;
import dev.consilium.testing.Printed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest extends WithStore {
  @ParameterizedTest
  @ValueSource(strings = {"noise", "empty", "headers only"})
  void aDamagedDatabaseIsSetAsideAndItsBackupJoinsWhatCameAfter(String harm) throws IOException {
    command("-p", "Before the damage", "--memory-session", "work");
    command("ask", "@cloud an old room");
    byte[] damaged = Arrays.copyOf(Files.readAllBytes(database()), harm.equals("empty") ? 0 : 8192);
    if (harm.equals("noise")) {
      new Random(1).nextBytes(damaged);
    }
    Files.write(database(), damaged);

    Printed after = command("-p", "After the damage", "--memory-session", "work");
    assertThat(after.status()).isZero();
    assertThat(after.err()).contains("was damaged", "There is a backup", "consult restore");
    assertThat(command("ask", "@cloud a new room").out()).contains("chat/consult-2");
    assertThat(
            Path.of(
                StringUtils.substringBetween(after.err(), "set aside in ", ", and"),
                "consilium.mv.db"))
        .hasBinaryContent(damaged);

    assertThat(command("restore").err()).isEqualTo("Restored 2 sessions.\n");
    assertThat(command("sessions").out())
        .contains("Before the damage", "After the damage", "an old room", "a new room");
    assertThat(command("sessions", "--search", "before").out()).contains("Before the damage");
  }

  @Test
  void aDatabaseFromANewerVersionIsRefusedUntouched() throws IOException {
    consult();
    try (Handle handle = new DatabaseFile(database()).open()) {
      handle.execute(
          "update \"flyway_schema_history\" set \"version\" = '99' where \"version\" is not null");
    }
    byte[] before = Files.readAllBytes(database());
    int calls = provider.asked().size();

    assertThat(consult().err()).contains("newer Consilium");
    assertThat(database()).hasBinaryContent(before);
    assertThat(provider.asked()).hasSize(calls);
  }

  @Test
  void onlyTheLastDaysAreKept() throws IOException {
    consult();
    for (int day = 1; day <= 7; day++) {
      FileUtils.touch(
          home.resolve("sessions/backups/consilium-2020-01-0" + day + ".mv.db").toFile());
    }
    consult();
    assertThat(Backups.in(home.resolve("sessions/backups")))
        .hasSize(5)
        .first()
        .matches(newest -> newest.toFile().length() > 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRunGoesOnInMemoryWhileTheStoreCannotBeWrittenAndCatchesUpIfItCanAgain(boolean mended) {
    Path sessions = home.resolve("sessions");
    Path away = home.resolve("away");
    // A listener's own failure would not reach the test, so each step reports to it.
    CompletableFuture<Boolean> broken = new CompletableFuture<>();
    CompletableFuture<Boolean> repaired = new CompletableFuture<>();
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium
              .consult(
                  PanelRequest.of("Shard?"),
                  (event, _) -> {
                    if (finishes(event, Steps.META)) {
                      once(
                          broken,
                          () ->
                              Harm.whileUnlocked(
                                  home,
                                  () -> {
                                    Files.move(sessions, away);
                                    Files.move(away.resolve("changed"), sessions);
                                  }));
                    } else if (mended && finishes(event, Steps.VOTE)) {
                      // In one step, or a call in flight could create a new folder in the gap.
                      once(
                          repaired,
                          () ->
                              Files.move(
                                  Files.createSymbolicLink(home.resolve("link"), away),
                                  sessions,
                                  StandardCopyOption.ATOMIC_MOVE));
                    }
                  })
              .await();

      assertThat(broken.getNow(false)).isTrue();
      assertThat(repaired.getNow(false)).isEqualTo(mended);
      assertThat(AnswerText.of(run)).contains("Ship it");
      assertThat(run.unsavedWarning().contains("only in memory")).isEqualTo(!mended);
      if (mended) {
        assertThat(JsonReport.of(consilium.run(run.spec().id()))).isEqualTo(JsonReport.of(run));
      }
    }
  }

  @Test
  void aRunWhoseDatabaseVanishesUnderItIsStoredWholeInItsOwnSession() {
    turn("work", "About quokkas", "Ship it.");
    CompletableFuture<Boolean> removed = new CompletableFuture<>();
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium
              .consult(
                  PanelRequest.of("And wombats?").session("work"),
                  (event, _) -> {
                    if (finishes(event, Steps.VOTE)) {
                      once(removed, () -> Harm.whileUnlocked(home, () -> Files.delete(database())));
                    }
                  })
              .await();

      assertThat(removed.getNow(false)).isTrue();
      assertThat(JsonReport.of(consilium.run(run.spec().id()))).isEqualTo(JsonReport.of(run));
      consilium.sessions().restoreBackup(consilium.sessions().damage().orElseThrow());
      assertThat(consilium.sessions().list()).extracting(Session::turns).containsExactly(2);
    }
  }

  private static boolean finishes(RunEvent event, Step step) {
    return event instanceof PanelEvent.Finished done && step.is(done.call());
  }

  private static void once(CompletableFuture<Boolean> outcome, Harm.Deed deed) {
    try {
      if (!outcome.isDone()) {
        deed.run();
        outcome.complete(true);
      }
    } catch (IOException | RuntimeException e) {
      outcome.completeExceptionally(e);
    }
  }
}
