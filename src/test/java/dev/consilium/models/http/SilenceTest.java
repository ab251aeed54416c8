package dev.consilium.models.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.RoomRequest;
import dev.consilium.room.RoomExchange;
import dev.consilium.testing.Act;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that reason where nobody sees it. */
class SilenceTest extends WithProvider {
  @ParameterizedTest
  @ValueSource(strings = {"anthropic", "openai"})
  void silenceBeforeTheFirstTextIsNoStall(String id) {
    use(id);
    environment.put("CONSULT_STALL_SECONDS", "0.5");
    provider.on(
        _ -> true,
        _ -> new Act.Say("Thought through.", Act.Ending.FINISH).after(Duration.ofMillis(1200)));

    assertThat(command("ask", "@database Shard?").out()).contains("Thought through.");
    assertThat(provider.asked()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCancelledCallCountsForTheTimeThatItMayHaveReasoned(boolean opens) {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    provider.on(_ -> true, _ -> opens ? new Act.Say("", Act.Ending.STALL) : new Act.Hang());
    try (Consilium consilium = Consilium.open(environment)) {
      RoomExchange room = consilium.rooms().ask(RoomRequest.of("@database Shard?"));
      await().during(Duration.ofMillis(600)).until(() -> provider.asked().size() == 1);
      room.stop();
      room.await();

      assertThat(consilium.spending().dollars()).isBetween(600 * 20 / 1e6, 0.3);
    }
  }

  @Test
  void aCallThatNeverAnswersCountsItsWholeOutputLimit() {
    environment.putAll(
        Map.of("ANTHROPIC_MODEL", "claude-opus-5-6", "CONSULT_STALL_SECONDS", "0.1"));
    provider.times(1, _ -> true, _ -> new Act.Hang());
    try (Consilium consilium = Consilium.open(environment)) {
      consilium.rooms().ask(RoomRequest.of("@database Shard?")).await();

      assertThat(consilium.spending().dollars()).isGreaterThan(32_000 * 20 / 1e6);
    }
  }
}
