package dev.consilium.calls;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.panel.PanelState;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.nio.file.Files;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapTest extends WithProvider {
  private final Meter meter =
      new Meter(
          model ->
              model.contains("opus")
                  ? Meter.OPUS
                  : model.contains("sonnet") ? Meter.SONNET : Meter.HAIKU);

  private static String everyone() {
    return ExpertCatalog.builtIn().experts().stream().map(Expert::id).collect(joining(","));
  }

  @BeforeEach
  void bill() {
    provider.on(_ -> true, meter);
  }

  private void reasonAtLength() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    meter.reasoning = _ -> 25_000;
    // Any seat may be dropped for want of money.
    meter.text =
        asked ->
            asked.step().equals("resolution")
                ? Replies.json(
                    Replies.reply("It is cheaper to undo.").put("choice", asked.solution()))
                : Replies.usual(asked);
  }

  private double estimate(String... arguments) {
    return consult(ArrayUtils.addAll(arguments, "--dry-run", "--json"))
        .json()
        .at("/least/cost_usd")
        .asDouble();
  }

  private static String advisedCap(Printed refused) {
    return StringUtils.substringBetween(refused.err(), "A cap of $", " would do");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void longReasoningStaysUnderTheCapAndEndsWithAPartialAnswer(boolean wide) {
    reasonAtLength();
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium
              .consult(
                  PanelRequest.of("Shard?")
                      .experts(
                          wide
                              ? "backend,database,security,infrastructure,performance,architect,frontend,cloud,ml"
                              : "full_stack")
                      .rounds(3))
              .await();

      assertThat(run.status().isAnswered())
          .as("%s after %s, $%s", run.reason(), provider.steps(), meter.dollars())
          .isTrue();
      assertThat(meter.dollars()).isBetween(3.5, 5.0);
      assertThat(run.bill().known()).isCloseTo(meter.dollars(), within(1e-6));
      assertThat(run.deliberation().answer().orElseThrow()).contains("Ship it");
      assertThat(run.isPartial()).isTrue();
      assertThat(Set.copyOf(run.lost().values()))
          .singleElement()
          .asString()
          .contains("cost cap of $5.00");
    }
  }

  @Test
  void theAnswerIsAffordedWhenOnlyTheChairTurnsOutToReason() {
    environment.put("CONSULT_CHAIR_MODEL", "claude-opus-5-6");
    environment.put("ANTHROPIC_MODEL", "claude-sonnet-5-6");
    meter.reasoning = asked -> asked.step().matches("resolution|synthesis") ? 30_000 : 5000;
    meter.text =
        asked ->
            asked.step().equals("vote")
                ? Replies.vote(asked, "OBJECT", "No.")
                : Replies.usual(asked);

    assertThat(consult("-i", "5", "--max-cost", "3").out()).contains("(partial)", "Ship it");
    assertThat(meter.dollars()).isLessThanOrEqualTo(3);
  }

  @Test
  void whatWasGivenUpIsRetriedOnlyUnderACapThatAllowsIt() {
    reasonAtLength();
    assertThat(consult().status()).isEqualTo(3);
    int before = provider.asked().size();

    Printed refused = command("resume", "--seat", "backend");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(provider.asked()).hasSize(before);

    command("resume", "--seat", "backend", "--max-cost", advisedCap(refused));
    assertThat(provider.asked().stream().skip(before).filter(asked -> asked.is("vote", "backend")))
        .hasSize(2);
  }

  @Test
  void estimatesLearnFromTheModelsEarlierCallsAndARunThatCannotFitIsRefused() {
    reasonAtLength();
    assertThat(estimate()).isLessThan(1);
    consult();
    double spent = meter.dollars();

    double learned = estimate();
    Printed refused = consult();
    assertThat(refused.status()).isEqualTo(1);
    assertThat(meter.dollars()).isEqualTo(spent);

    assertThat(consult("--max-cost", advisedCap(refused)).status()).isZero();
    assertThat(learned).isCloseTo(meter.dollars() - spent, withinPercentage(5));
    environment.put("CONSULT_EFFORT", "low");
    assertThat(estimate()).as("another effort starts afresh").isLessThan(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"essentials", "full_stack"})
  void theCapThatARefusalAdvisesIsEnough(String experts) {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    Printed refused = consult("-e", experts, "--max-cost", "0.05");
    assertThat(provider.asked()).isEmpty();
    assertThat(command("--status").out()).contains("0 of 20");
    assertThat(refused.err()).containsOnlyOnce("would do");
    assertThat(consult("-e", experts, "--max-cost", "0.05", "--dry-run").out())
        .contains(advisedCap(refused));

    assertThat(consult("-e", experts, "--max-cost", advisedCap(refused)).status()).isZero();
  }

  @Test
  void aRunThatNeedsMostOfTheCapFinishesWhole() throws Exception {
    meter.charactersPerToken = 4 / 1.5;
    String log =
        Files.writeString(
                files.resolve("big.log"), ("a line of a log ".repeat(10) + "\n").repeat(9200))
            .toString();
    assertThat(estimate("-a", log)).isBetween(4.2, 4.8);

    assertThat(consult("-a", log).status()).isZero();
    assertThat(meter.dollars()).isBetween(4.2, 5.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"anthropic", "google"})
  void tenExpertsOnDefaultModelsAllReviewAtOnce(String id) {
    use(id);
    provider.forgetRules();
    provider.gathers("review", 100);

    assertThat(consult("-e", everyone()).status()).isZero();
    assertThat(provider.asked("review"))
        .hasSize(100)
        .allMatch(asked -> asked.outputLimit() >= 8192);
  }

  @Test
  void aReplyCutByALoweredLimitIsAskedForAgainInFull() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    meter.reasoning =
        asked -> asked.is("vote", "backend") && asked.solution().equals("B") ? 30_000 : 0;

    assertThat(consult("-e", "full_stack", "--max-cost", "3.5").status()).isZero();
    assertThat(provider.asked("vote"))
        .hasSize(13)
        .noneMatch(asked -> asked.task().contains("half as much"));
  }
}
