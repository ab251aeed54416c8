package dev.consilium.calls;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest extends WithProvider {
  @Test
  void aRetryNeverComesSoonerThanTheProviderAsks() {
    List<Instant> times = new CopyOnWriteArrayList<>();
    provider.on(
        asked -> asked.step().equals("meta"),
        asked -> {
          times.add(Instant.now());
          return times.size() == 1
              ? new Act.Fail(429, "{}", Map.of("retry-after", "1"))
              : Act.say(Replies.usual(asked));
        });

    assertThat(consult().err()).contains("retrying in 1 s", "limiting the rate");
    assertThat(Duration.between(times.get(0), times.get(1)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void tenExpertsFinishOnATierThatAllowsAFewCallsAtATime() {
    AtomicInteger calls = new AtomicInteger();
    // Five are let through and three refused, in turn.
    provider.on(
        _ -> true,
        asked ->
            calls.getAndIncrement() % 8 >= 5
                ? new Act.Fail(429, "{}", Map.of("retry-after-ms", "5"))
                : Act.say(Replies.usual(asked)));

    Printed printed =
        consult(
            "-e", ExpertCatalog.builtIn().experts().stream().map(Expert::id).collect(joining(",")));

    assertThat(printed.status()).as(printed.err()).isZero();
    assertThat(calls).as("enough to be refused many times").hasValueGreaterThan(24);
  }

  @Test
  void aBadKeyIsNotRetriedAndStopsItsSiblings() {
    provider.on(_ -> true, _ -> new Act.Hang());
    provider.on(asked -> asked.is("analysis", "database"), _ -> Faults.ALL.get("bad_key"));

    assertThat(consult().err()).contains("Anthropic rejected the API key", "ANTHROPIC_API_KEY");
    assertThat(provider.asked()).hasSizeLessThanOrEqualTo(5);
    await().until(() -> provider.openConnections() == 0);
  }

  @ParameterizedTest
  @CsvSource({
    "analysis,1,review|meta|amendment|vote|synthesis|signoff|notes",
    "review,1,amendment|vote|synthesis|signoff|notes",
    "amendment,1,vote|synthesis|signoff|notes",
    "vote,1,synthesis|signoff|notes",
    "analysis,2,review|meta|amendment|vote|resolution|synthesis|signoff|notes",
    "signoff,1,synthesis|signoff|notes"
  })
  void aLostSeatMakesAPartialResultAndCanBeRetriedAlone(
      String step, String rounds, String mayFollow) {
    Runnable concerns =
        () ->
            provider.on(
                "vote",
                asked ->
                    Replies.vote(asked, rounds.equals("1") ? "APPROVE" : "CONCERNS", "Reason."));
    concerns.run();
    provider.on(asked -> asked.is(step, "infrastructure"), _ -> Faults.ALL.get("overloaded"));
    Printed partial = consult("-i", rounds);
    assertThat(partial.status()).isEqualTo(3);
    assertThat(partial.out())
        .contains(
            "(partial)", "Infrastructure's " + step.replace("signoff", "sign-off"), "overloaded");

    provider.forgetRules();
    concerns.run();
    int before = provider.asked().size();
    Printed retried = command("resume", "--seat", "infrastructure", "--json");
    assertThat(retried.status()).isZero();
    assertThat(retried.json().path("votes")).hasSize(6);
    assertThat(
            provider.asked().stream()
                .skip(before)
                .filter(asked -> asked.is(step, "infrastructure")))
        .as("every lost call is made again")
        .hasSize(Map.of("review", 3, "vote", 2).getOrDefault(step, 1));
    assertThat(provider.asked().stream().skip(before))
        .allMatch(asked -> asked.expert().startsWith("infra") || asked.step().matches(mayFollow));
  }

  @Test
  void oneExpertAloneIsNeverPresentedAsAPanel() {
    provider.on(asked -> asked.is("analysis", "backend"), _ -> Faults.ALL.get("overloaded"));
    Printed printed = consult("-e", "essentials", "--json");
    assertThat(printed.status()).isEqualTo(1);
    assertThat(printed.json().path("answer").isNull()).isTrue();

    provider.forgetRules();
    assertThat(command("resume").status()).isZero();
  }

  @Test
  void whenTheChairFailsTheSolutionsAndVotesAreShownAndAnotherProviderCanFinish() {
    use("anthropic", "google");
    provider.on(
        asked -> asked.step().equals("synthesis") && asked.provider().equals("anthropic"),
        _ -> Faults.ALL.get("quota"));
    // With little to spend, the edit waits for the votes.
    assertThat(consult("--max-cost", "0.15").out())
        .contains("## Failed", "✓ approve", "Add the column");

    int before = provider.asked().size();
    assertThat(command("resume", "--provider", "google", "--max-cost", "5").out())
        .contains("Ship it", "the run moved to google/");
    assertThat(provider.asked().stream().skip(before))
        .extracting(Asked::step)
        .containsOnly("synthesis", "signoff", "notes");
  }

  @Test
  void resumingAfterARetiredModelUsesTheOneNowSet() {
    environment.put("ANTHROPIC_MODEL", "retired");
    provider.lists("models", 404, "'error':'Not found'");
    provider.on(asked -> asked.model().equals("retired"), _ -> Faults.ALL.get("unknown_model"));
    assertThat(consult().status()).isEqualTo(1);

    environment.remove("ANTHROPIC_MODEL");
    assertThat(command("resume").status()).isZero();
  }

  @Test
  void aSmallModelThatRunsOnIsAskedAgainUnderAGrammar() {
    use("openai");
    environment.remove("OPENAI_API_KEY");
    provider.on(
        asked -> asked.is("analysis", "backend"),
        asked ->
            asked.body().has("response_format")
                ? Act.say("{\"paragraphs\": [\"Wait a week.\", \"Then it goes on and\"]}")
                : Act.end(Act.Ending.LENGTH));

    assertThat(consult("--json").json().at("/experts/0/analysis").asText())
        .isEqualTo("Wait a week.\n\nThen it goes on and…");
  }
}
