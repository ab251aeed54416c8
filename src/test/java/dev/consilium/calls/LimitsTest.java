package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.RoomRequest;
import dev.consilium.Rooms;
import dev.consilium.Runs;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.Outcome;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The hourly and daily limits, which every paid call counts towards. */
class LimitsTest extends WithProvider {
  @Test
  void everyMessageInALiveRoomCounts() {
    environment.put("CONSULT_MAX_PER_HOUR", "3");
    try (Consilium consilium = Consilium.open(environment)) {
      String id = consilium.rooms().ask(RoomRequest.of("@database Shard?")).await().room().id();
      Consumer<String> say =
          text -> consilium.rooms().say(id, RoomRequest.of(text), _ -> {}).await();
      say.accept("And then?");
      say.accept(Rooms.HANDOFF);
      int before = provider.asked().size();

      assertThatThrownBy(() -> say.accept(Rooms.CONTINUE))
          .hasMessageContaining("3 paid consultations an hour");
      assertThat(provider.asked()).hasSize(before);
    }
  }

  @Test
  void everyPaidWayOfGoingOnCountsAndNothingElseDoes() {
    environment.put("CONSULT_MAX_PER_DAY", "7");
    provider.times(1, asked -> asked.step().equals("meta"), _ -> Faults.ALL.get("quota"));
    provider.on(asked -> asked.is("vote", "database"), _ -> Faults.ALL.get("garbage"));
    try (Consilium consilium = Consilium.open(environment)) {
      Runs runs = consilium.runs();
      ResumeOptions how = ResumeOptions.AS_BEFORE;
      String id = consilium.consult(PanelRequest.of("Shard?")).await().spec().id();
      runs.resume(id, how).await();
      provider.forgetRules();
      runs.retrySeat(id, "database", how).await();
      runs.anotherRound(id, "", how).await();
      runs.correct(id, "No downtime", "Ten minutes is fine", how).await();
      assertThatThrownBy(() -> runs.question(id, "nobody", "Why?", how))
          .isInstanceOf(InputException.class);
      runs.question(id, "database", "Why?", how).await();
      runs.compare(id, how).await();

      assertThat(consilium.spending().lastDay()).isEqualTo(7);
      assertThatThrownBy(() -> runs.anotherRound(id, "", how)).isInstanceOf(LimitException.class);
      assertThat(consilium.run(id).status().isAnswered()).isTrue();
    }
  }

  @Test
  void aRunThatCannotFitWhatIsLeftOfTheDayIsRefused() {
    environment.putAll(
        Map.of("ANTHROPIC_MODEL", "claude-opus-5-6", "CONSULT_MAX_COST_PER_DAY", "0.8"));
    provider.on(_ -> true, new Meter(_ -> Meter.OPUS));
    assertThat(consult().status()).isZero();
    int before = provider.asked().size();

    assertThat(consult("-e", "full_stack").err()).contains("$0.80 a day", "would do");
    assertThat(provider.asked()).hasSize(before);
  }

  @Test
  void runsSideBySideTakeTurnsAtTheDaysLimit() {
    environment.putAll(
        Map.of("ANTHROPIC_MODEL", "claude-opus-5-6", "CONSULT_MAX_COST_PER_DAY", "3"));
    Meter meter = new Meter(_ -> Meter.OPUS);
    provider.on(_ -> true, meter);
    provider.pace(Duration.ofMillis(2));
    try (Consilium consilium = Consilium.open(environment)) {
      List<PanelRun> runs =
          Stream.of("A?", "B?", "C?").map(p -> consilium.consult(PanelRequest.of(p))).toList();

      assertThat(runs).extracting(run -> Outcome.headline(run.await())).containsOnly("Consensus");
      assertThat(meter.dollars()).isLessThan(3);
    }
  }

  @Test
  void theLimitsHoldAcrossProcessesWhileSessionsCannotBeStored() throws Exception {
    environment.put("CONSULT_MAX_PER_HOUR", "1");
    Files.writeString(home.resolve("sessions"), "in the way");

    assertThat(consult().out()).contains("Ship it");
    assertThat(consult().err()).contains("1 paid consultation an hour");
  }

  @Test
  void whenNothingCanBeWrittenTheyHoldFromTheLastKnownFiguresAndAreSavedLater() throws Exception {
    environment.put("CONSULT_MAX_PER_HOUR", "2");
    Path folder = home.resolve("spending");
    try (Consilium consilium = Consilium.open(environment)) {
      double first = consilium.consult(PanelRequest.of("A?")).await().bill().counted();
      Files.move(folder, home.resolve("away"));
      Files.writeString(folder, "in the way");
      consilium.consult(PanelRequest.of("B?")).await();

      assertThatThrownBy(() -> consilium.consult(PanelRequest.of("C?")))
          .isInstanceOf(LimitException.class);
      Files.delete(folder);
      Files.move(home.resolve("away"), folder);
      assertThat(consilium.spending().dollars()).isCloseTo(2 * first, within(1e-9));
    }
    assertThat(command("--status").out()).contains("2 of 2");
  }

  @Test
  void callsInFlightAtAKillCountAgainstTheDayAndTheRunsOwnCap() throws Exception {
    environment.putAll(Map.of("ANTHROPIC_MODEL", "claude-opus-5-6", "CONSULT_MAX_COST", "4.2"));
    Meter meter = new Meter(_ -> Meter.OPUS);
    meter.reasoning = _ -> 25_000;
    meter.ending = _ -> Act.Ending.STALL;
    provider.on(_ -> true, meter);
    Process killed = process("-p", "Shard?", "-e", "essentials").start();
    await().atMost(Duration.ofSeconds(60)).until(() -> meter.dollars() > 1);
    killed.destroyForcibly().waitFor();
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(consilium.spending().dollars()).isGreaterThanOrEqualTo(meter.dollars());
    }

    meter.ending = _ -> Act.Ending.FINISH;
    // How far it gets depends on how many calls the kill caught.
    Printed resumed = command("resume");
    assertThat(resumed.out() + resumed.err()).contains("$4.20");
    assertThat(meter.dollars()).isLessThanOrEqualTo(4.2);
  }
}
