package dev.consilium.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.settings.Home;
import dev.consilium.settings.Limits;
import dev.consilium.store.Database;
import dev.consilium.store.SpendingStore;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CostTest extends WithProvider {
  @Test
  void costFollowsEachKindOfTokenAndAddsUpByStepAndSeat() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    JsonNode usage = consult("--json").json().path("usage");

    double call = (15 * 4 + 100 * 0.20 + 5 * 5 + 30 * 20) / 1e6;
    assertThat(usage.path("cost_usd").asDouble())
        .isCloseTo(provider.asked().size() * call, within(1e-6));
    assertThat(usage.at("/by_step/review/calls").asInt()).isEqualTo(9);
    assertThat(
            usage.path("by_seat").valueStream().mapToInt(seat -> seat.path("calls").asInt()).sum())
        .isEqualTo(provider.asked().size());
  }

  @Test
  void anUnknownPriceIsNeverZeroAndIsCappedAsTheDearest() {
    environment.put("ANTHROPIC_MODEL", "claude-next");
    provider.lists("models", 200, "'data':[{'id':'claude-next'}]");
    Printed printed = consult("--json");
    assertThat(printed.json().at("/usage/cost_usd").isNull()).isTrue();
    assertThat(printed.err()).contains("price unknown").doesNotContain("$0.00");
    assertThat(consult("--max-cost", "0.02").err()).contains("cost cap", "dearest");

    environment.put("CONSULT_PRICES", "other=1/2, anthropic/claude-next = $1 / $2");
    assertThat(consult("--json").json().at("/usage/by_step/meta/cost_usd").asDouble())
        .isCloseTo((120 + 30 * 2) / 1e6, within(1e-9));
  }

  @Test
  void aDryRunEstimatesAndCallsNothing() {
    Printed printed = consult("--dry-run", "-i", "3");

    assertThat(printed.status()).isZero();
    assertThat(printed.out())
        .contains("claude-haiku-5-5")
        .containsPattern("\\$0\\.\\d+ to \\$0\\.\\d+");
    assertThat(provider.asked()).isEmpty();
    assertThat(command("--status").out()).contains("0 of 20");
    assertThat(consult("--dry-run", "--json").json().at("/least/calls").asInt())
        .isEqualTo(consult("--json").json().at("/usage/calls").asInt());
  }

  @Test
  void aRunThatCannotPayForItsAnswerStopsAndResumesUnderAHigherCap() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    Meter meter = new Meter(_ -> Meter.OPUS);
    meter.reasoning = asked -> asked.step().equals("synthesis") ? 30_000 : 0;
    provider.on(_ -> true, meter);
    Printed stopped = consult("--max-cost", "$0.80", "--json");

    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.json().path("status").asText()).isEqualTo("stopped");
    assertThat(meter.dollars()).isLessThan(0.8);
    assertThat(stopped.err()).contains("Stopped at the cost cap", "consult resume");
    assertThat(command("resume").err()).contains("does not fit the cost cap of $0.80");

    assertThat(command("resume", "--max-cost", "5").status()).isZero();
    assertThat(provider.asked("analysis")).hasSize(3);
    assertThat(provider.asked("review")).hasSize(9);
  }

  @Test
  void theHourlyLimitHoldsAcrossProcessesAndSparesFreeModels() throws Exception {
    use("anthropic", "ollama");
    environment.put("CONSULT_MAX_PER_HOUR", "1");
    assertThat(
            process("-p", "First")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();

    Printed refused = consult();
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err())
        .contains("1 paid consultation an hour")
        .containsPattern("allowed at \\d\\d:\\d\\d");
    assertThat(consult("--provider", "ollama").status()).isZero();
    assertThat(command("--status").out())
        .contains("1 of 1", "experts claude-haiku-5-5, chair claude-sonnet-5-6");
  }

  @Test
  void theDaysDollarsFreeUpAsTheyAge() {
    AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T10:00:00Z"));
    try (Database database = new Database(new Home(home))) {
      SpendingStore store =
          new SpendingStore(new Home(home), database, new Limits(20, 100, 5, 1), now::get);
      Ledger ledger = store.of("run-1");
      ledger.settle(ledger.reserve(0.9).orElseThrow(), 0.6);
      now.set(now.get().plus(Duration.ofHours(5)));
      ledger.settle(ledger.reserve(0.4).orElseThrow(), 0.3);

      String firstExpiry =
          DateTimeFormatter.ofPattern("HH:mm")
              .format(Instant.parse("2030-01-02T10:00:00Z").atZone(ZoneId.systemDefault()));
      assertThat(ledger.reserve(0.2)).isEmpty();
      assertThatThrownBy(() -> store.admit(0.2))
          .hasMessageContaining("$1.00 a day")
          .hasMessageContaining(firstExpiry);
      now.set(now.get().plus(Duration.ofHours(19)));
      assertThat(ledger.reserve(0.2)).isPresent();
      assertThat(store.spending().dollars()).isCloseTo(0.5, within(1e-9));
    }
  }
}
