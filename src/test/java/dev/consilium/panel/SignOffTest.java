package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.report.AnswerText;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The experts' verdicts on the answer itself, and the further edit that one can earn. */
class SignOffTest extends WithProvider {
  private static final String OBJECTION = "The second release drops a column in use.";
  private static final String MENDED = "Ship it in three releases.";

  private static boolean isDatabasesSignOff(Asked asked) {
    return asked.is("signoff", "database");
  }

  private void databaseObjects(int times) {
    provider.times(
        times,
        SignOffTest::isDatabasesSignOff,
        asked ->
            Act.say(
                Replies.json(
                    Replies.answering(Replies.reply(OBJECTION), asked, false, "Still so.")
                        .put("verdict", "OBJECT"))));
  }

  /** The first edit is the usual one, and later ones are {@code later}. */
  private void editsAgain(Act later) {
    provider.on(
        asked -> asked.step().equals("synthesis") && asked.quoted("draft").equals(Replies.ANSWER),
        _ -> later);
  }

  @Test
  void concernsAreShownButEarnNoEditAndLeaveTheScoreAlone() {
    provider.on("signoff", asked -> Replies.vote(asked, "CONCERNS", "The backfill is slow."));
    JsonNode result = consult("--json").json();

    assertThat(result.path("approval").asDouble()).isEqualTo(1);
    assertThat(result.path("votes")).hasSize(6);
    assertThat(result.path("sign_off").findValuesAsText("verdict"))
        .containsExactly("CONCERNS", "CONCERNS", "CONCERNS");
    assertThat(provider.asked("synthesis")).hasSize(1);
    assertThat(command("export", result.path("id").asText()).out())
        .containsSubsequence(
            "3 with concerns",
            "| The answer |",
            "✓ approve | △ concerns |",
            "The backfill is slow.");
  }

  @Test
  void anObjectionEarnsAnEditWhichEveryoneSignsAnew() {
    databaseObjects(1);
    editsAgain(Act.say(MENDED));
    JsonNode result = consult("--json").json();

    assertThat(result.path("answer").asText()).isEqualTo(MENDED);
    assertThat(result.path("outcome").asText()).isEqualTo("Consensus");
    assertThat(result.path("changes").findValuesAsText("after")).contains(MENDED);
    assertThat(provider.asked("synthesis").getLast().task()).contains(OBJECTION);
    assertThat(provider.asked("signoff"))
        .filteredOn(asked -> asked.quoted("answer").equals(MENDED))
        .hasSize(3);
  }

  @Test
  void aSecondObjectionStandsAboveTheAnswerOnceInItsOwnWords() {
    databaseObjects(Integer.MAX_VALUE);
    Printed printed = consult();

    assertThat(provider.asked("synthesis")).hasSize(2);
    assertThat(printed.out())
        .containsSubsequence(
            "open objection", "approval 100%", "2 in favour, 1 against", OBJECTION, Replies.ANSWER)
        .containsOnlyOnce(OBJECTION);
  }

  static Stream<String> objections() {
    String approves = Replies.json(Replies.reply("Fine."));
    String blocks = "\"findings\": [{\"severity\": \"blocking\", \"text\": \"It locks.\"}]}";
    return Stream.of(
        "{\"verdict\": \"object\"}",
        "{\"summary\": \"\", \"answers\": null, \"same_course\": \"no\", \"verdict\": \"OBJECT\"}",
        "{\"verdict\": \"OBJECT\"}\nOnce fixed I would send " + approves,
        "{\"verdict\": \"OBJECT\", " + blocks + "\n{\"verdict\": \"APPROVE\", " + blocks);
  }

  @ParameterizedTest
  @MethodSource("objections")
  void anObjectionCountsHoweverItIsWritten(String reply) {
    provider.on(SignOffTest::isDatabasesSignOff, _ -> Act.say(reply));

    assertThat(consult("-e", "backend,database").out())
        .containsSubsequence(
            "open objection", "1 in favour, 1 against", "## Open objections", Replies.ANSWER);
  }

  @Test
  void anObjectionStandsWhenTheEditThatItEarnedIsLost() {
    databaseObjects(1);
    editsAgain(Faults.ALL.get("overloaded"));
    Printed printed = consult();

    assertThat(printed.status()).isEqualTo(3);
    assertThat(printed.out())
        .containsSubsequence(
            "1 open objection (partial)",
            "1 against",
            "edit 2 was lost",
            OBJECTION,
            Replies.ANSWER);
  }

  @Test
  void anObjectionStandsWhenItsSecondSignOffIsLost() {
    provider.on(SignOffTest::isDatabasesSignOff, _ -> Act.say("Looks fine to me now."));
    databaseObjects(1);

    assertThat(consult().out())
        .containsSubsequence(
            "1 open objection (partial)", "2 in favour, 1 against", "not rechecked", OBJECTION);
  }

  @Test
  void aLostSignOffIsNoApproval() {
    provider.on(SignOffTest::isDatabasesSignOff, _ -> Faults.ALL.get("overloaded"));
    Printed printed = consult("--json");

    assertThat(printed.status()).isEqualTo(3);
    assertThat(printed.json().path("sign_off").findValuesAsText("expert"))
        .containsExactly("backend_expert", "infrastructure_expert");
    assertThat(command("export", printed.json().path("id").asText()).out())
        .contains("sign-off: 2 in favour", "| abstained |");
  }

  @ParameterizedTest
  @CsvSource({"true,not met by the answer", "false,not rechecked"})
  void onlyWhoeverRaisedABlockingFindingCanSayThatItIsMet(boolean answers, String standing) {
    provider.on(
        asked -> asked.reviewsFirstTake() && asked.expert().startsWith("database"),
        _ -> Act.say(Replies.review("blocking", OBJECTION)));
    // The others, and the chair's notes, claim that every finding is met.
    provider.on(
        "signoff",
        asked -> {
          ObjectNode reply = Replies.reply("Fine.");
          IntStream.rangeClosed(1, 9)
              .filter(_ -> answers || !isDatabasesSignOff(asked))
              .forEach(
                  n ->
                      reply
                          .withArrayProperty("answers")
                          .addObject()
                          .put("finding", "F" + n)
                          .put("agreed", !isDatabasesSignOff(asked)));
          return Replies.json(reply);
        });

    assertThat(consult().out())
        .containsSubsequence(
            "1 open objection", "the first take, " + standing, OBJECTION, Replies.ANSWER);
  }

  @Test
  void objectionsToACourseThatTheAnswerDoesNotTakeGoUnderIt() {
    provider.on(
        asked -> asked.step().equals("vote") && asked.solution().equals("B"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "Renaming in place locks it.")));
    assertThat(consult("-t", "0.5").out())
        .containsSubsequence("## Open objections", "Renaming in place locks it.", Replies.ANSWER);

    provider.on(
        SignOffTest::isDatabasesSignOff,
        _ ->
            Act.say(
                Replies.json(Replies.reply("Not my way, but sound.").put("same_course", false))));
    assertThat(consult("-t", "0.5").out())
        .containsSubsequence(
            "2 open objections",
            Replies.ANSWER,
            "Objections to other courses",
            "Renaming in place locks it.")
        .containsOnlyOnce("Renaming in place locks it.")
        .doesNotContain("votes favoured");
  }

  @Test
  void codeSaysSoWhenTheChairKeepsACourseThatTheVotesWentAgainst() {
    provider.on(
        "vote",
        asked -> Replies.vote(asked, asked.solution().equals("B") ? "APPROVE" : "CONCERNS", "Hm."));
    provider.on(
        SignOffTest::isDatabasesSignOff,
        _ -> Act.say(Replies.json(Replies.reply("Not my way.").put("same_course", false))));
    JsonNode result = consult("--json").json();

    assertThat(result.path("against_votes").asBoolean()).isTrue();
    for (String format : List.of("markdown", "html", "adr")) {
      assertThat(command("export", result.path("id").asText(), "--format", format).out())
          .contains("votes favoured");
    }
  }

  @Test
  void aRunStoppedDuringTheSignOffIsNotAnsweredAndGoesOnFromThere() {
    provider.times(1, SignOffTest::isDatabasesSignOff, _ -> new Act.Hang());
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits("signoff", 3);
      await().until(() -> live.state().replies().size() == 32);
      live.stop();

      assertThat(live.await().status()).isEqualTo(Status.STOPPED);
      assertThat(AnswerText.of(live.state()))
          .containsSubsequence("Stopped", "not signed off", Replies.ANSWER)
          .doesNotContain(Replies.DECISION);
    }
    provider.forgetRequests();
    databaseObjects(1);

    assertThat(command("resume").status()).isZero();
    assertThat(provider.steps()).startsWith("signoff", "synthesis").hasSize(9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"synthesis", "signoff"})
  void aFactThatComesAfterTheEditHasBegunGetsAnEditOfItsOwn(String step) {
    CompletableFuture<Void> go = provider.holds(step);
    provider.on(
        asked -> asked.step().equals("synthesis") && asked.task().contains("<fact>"),
        _ -> Act.say(MENDED));
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits(step, 1);
      live.addFact("Sunday is free.");
      live.addFact("Monday is not.");
      go.complete(null);

      assertThat(live.await().deliberation().answer()).contains(MENDED);
      assertThatThrownBy(() -> live.addFact("Too late.")).isInstanceOf(InputException.class);
    }
    assertThat(provider.asked("synthesis"))
        .hasSize(2)
        .last()
        .extracting(Asked::task)
        .asString()
        .contains("Sunday is free.", "Monday is not.");
  }

  @Test
  void anEditForAnObjectionThatTheCapForbidsLeavesTheObjectionStanding() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    Meter meter = new Meter(_ -> Meter.OPUS);
    meter.text =
        asked ->
            isDatabasesSignOff(asked)
                ? Replies.vote(asked, "OBJECT", OBJECTION)
                : Replies.usual(asked);
    meter.reasoning = asked -> asked.step().equals("synthesis") ? 30_000 : 0;
    provider.on(_ -> true, meter);
    Printed printed = consult("--max-cost", "1.5");

    assertThat(meter.dollars()).isLessThanOrEqualTo(1.5);
    assertThat(printed.status()).isEqualTo(3);
    assertThat(printed.out())
        .containsSubsequence("open objection (partial)", "cost cap", OBJECTION, Replies.ANSWER);
  }
}
