package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No retry and no odd reply turns an objection into approval, or a partial result into a whole one.
 */
class DissentTest extends WithProvider {
  private static final String OBJECTS =
      Replies.json(Replies.reply("It drops the table.").put("verdict", "OBJECT"));
  private static final String APPROVES = Replies.json(Replies.reply("Fine."));

  private static boolean isBackendsVoteOnB(Asked asked) {
    return asked.is("vote", "backend") && asked.solution().equals("B");
  }

  private static boolean isDatabasesReviewOfA(Asked asked) {
    return asked.is("review", "database") && asked.solution().equals("A");
  }

  private static List<String> objections(JsonNode result) {
    return result.path("open_objections").valueStream().map(f -> f.path("text").asText()).toList();
  }

  static Stream<String> objectingVotes() {
    return Stream.of(
        Replies.json(Replies.reply("").put("verdict", "OBJECT")),
        "{\"verdict\": \"Object.\"}",
        "{\"summary\": null, \"verdict\": \"OBJECT\", \"answers\": [{\"finding\": \"F1\", \"agreed\": \"no\"}]}",
        APPROVES + "\n</think>\n" + OBJECTS,
        "<think>" + APPROVES + "</think>" + OBJECTS,
        OBJECTS + "\n<thinking>" + APPROVES + "</thinking>",
        "A draft:\n```json\n" + APPROVES + "\n```\nOn reflection:\n```json\n" + OBJECTS + "\n```",
        OBJECTS + "\nSet {\"retries\": N}.",
        OBJECTS + "\nOnce fixed I would send " + APPROVES,
        "The set {a, b} matters.\n" + OBJECTS + "\nSee {\"example\": 1}.",
        OBJECTS.replace("drops the", "drops\nthe"),
        OBJECTS.replace("drops the", "matches \\d, leaks </think>, drops the"));
  }

  @ParameterizedTest
  @MethodSource("objectingVotes")
  void anObjectionCountsHoweverItIsWritten(String vote) {
    // A second ask would get an approval.
    provider.times(1, DissentTest::isBackendsVoteOnB, _ -> Act.say(vote));
    JsonNode result = consult("--json").json();

    assertThat(result.path("votes").findValuesAsText("verdict")).containsOnlyOnce("OBJECT");
    assertThat(result.path("outcome").asText()).isEqualTo("Consensus, with 1 open objection");
    assertThat(objections(result).getFirst()).isNotBlank();
  }

  static Stream<String> draftsWithNoReadableReply() {
    return Stream.of(
        APPROVES + "</think>I object.",
        APPROVES + "\nNo:\n" + OBJECTS.replace("\"choice\":", "choice "),
        "<think>" + APPROVES,
        OBJECTS.replace("}", ", \"verdict\": \"APPROVE\"}"));
  }

  @ParameterizedTest
  @MethodSource("draftsWithNoReadableReply")
  void aDraftIsNeverTakenForTheVote(String vote) {
    provider.on(DissentTest::isBackendsVoteOnB, _ -> Act.say(vote));

    assertThat(consult("--json").json().path("votes").findValuesAsText("verdict"))
        .containsOnlyOnce("ABSTAIN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "..."})
  void acceptingTheChairsFindingWithNoChangeSettlesNothing(String change) {
    provider.on("meta", _ -> Replies.review("blocking", "Nobody backs it up."));
    provider.on(
        "amendment",
        asked -> Replies.json(Replies.answering(Replies.reply("Done."), asked, true, change)));

    assertThat(objections(consult("--json").json())).containsExactly("Nobody backs it up.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vote", "resolution"})
  void aBlockingFindingIsKeptWhereverItIsRaised(String step) {
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Hm."));
    provider.times(
        1,
        asked -> asked.step().equals(step),
        _ ->
            Act.say(
                Replies.json(
                    Replies.raising(
                        Replies.reply("Fine.").put("verdict", "CONCERNS"),
                        "blocking",
                        "It loses writes.",
                        "A"))));

    assertThat(objections(consult("--json").json())).containsExactly("It loses writes.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"critical", "Blocker"})
  void aBlockingFindingIsKeptUnderAnotherNameAndWithItsBackslashes(String severity) {
    String vote =
        """
        {"verdict": "APPROVE", "same_course": true,
         "findings": [{"severity": "%s", "text": "\\d+ misses \\"C:\\Users\\" and D:\\\\x."}]}
        """
            .formatted(severity);
    provider.times(1, asked -> asked.step().equals("vote"), _ -> Act.say(vote));

    assertThat(objections(consult("--json").json()))
        .containsExactly("\\d+ misses \"C:\\Users\" and D:\\x.");
  }

  @Test
  void aBlockingFindingWithNoTextTakesTheReviewsSummary() {
    provider.on(
        DissentTest::isDatabasesReviewOfA,
        _ ->
            Act.say(
                Replies.json(Replies.raising(Replies.reply("It loses writes."), "blocking", ""))));
    provider.on("vote", _ -> APPROVES);

    assertThat(objections(consult("--json").json())).containsExactly("It loses writes.");
  }

  @Test
  void theChairsFindingOnADroppedSeatGoesToTheSolutionsThatItRead() {
    provider.on(asked -> asked.is("analysis", "backend"), _ -> Faults.ALL.get("overloaded"));
    provider.on("meta", _ -> Replies.review("blocking", "Nobody backs it up."));
    provider.on("amendment", _ -> APPROVES);

    assertThat(objections(consult("--json").json()))
        .containsExactly("Nobody backs it up.", "Nobody backs it up.");
  }

  @Test
  void aFindingThatItsVoterBothSettlesAndKeepsStaysOpen() {
    provider.on(
        DissentTest::isDatabasesReviewOfA,
        _ -> Act.say(Replies.review("blocking", "It locks the table.")));
    provider.on(
        "vote",
        asked ->
            Replies.json(
                Replies.answering(
                    Replies.answering(Replies.reply("Hm."), asked, true, "Yes"),
                    asked,
                    false,
                    "On reflection, no")));

    assertThat(objections(consult("--json").json())).containsExactly("It locks the table.");
  }

  @Test
  void aRetriedReviewIsAnsweredAndVotedOnBeforeTheAnswerIsWritten() {
    provider.on(DissentTest::isDatabasesReviewOfA, _ -> Faults.ALL.get("overloaded"));
    assertThat(consult().status()).isEqualTo(3);

    provider.forgetRequests();
    provider.on(
        DissentTest::isDatabasesReviewOfA,
        _ -> {
          // Time for a later step to start too soon. A correct run passes at any speed.
          LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
          return Act.say(Replies.review("blocking", "It locks the table."));
        });
    provider.on(
        "amendment",
        asked ->
            Replies.json(
                Replies.answering(
                    Replies.reply("Unchanged."), asked, false, "The lock is brief.")));
    provider.on("vote", _ -> APPROVES);
    JsonNode result = command("resume", "--seat", "database", "--json").json();

    assertThat(result.path("outcome").asText()).isEqualTo("Consensus, with 1 open objection");
    assertThat(provider.asked())
        .extracting(Asked::step)
        .filteredOn(step -> !step.matches("signoff|notes"))
        .containsExactly("review", "amendment", "vote", "vote", "synthesis");
    assertThat(provider.asked("vote"))
        .as("the first amendment still stands")
        .allMatch(
            asked ->
                StringUtils.substringBefore(asked.task(), "<task ")
                    .contains("Rehearse the rollback first."));
    assertThat(provider.asked("synthesis"))
        .allMatch(
            asked ->
                asked.task().contains("It locks the table.")
                    && asked.task().contains("The lock is brief."));
  }

  @Test
  void anObjectionStandsWhenTheVoteThatWouldReplaceItIsLost() {
    provider.on(asked -> asked.is("amendment", "database"), _ -> Faults.ALL.get("overloaded"));
    provider.on(DissentTest::isBackendsVoteOnB, _ -> Act.say(OBJECTS));
    consult();

    provider.forgetRules();
    provider.on(DissentTest::isBackendsVoteOnB, _ -> Faults.ALL.get("overloaded"));
    JsonNode result = command("resume", "--seat", "database", "--json").json();

    assertThat(result.path("votes").findValuesAsText("verdict")).containsOnlyOnce("OBJECT");
    assertThat(result.path("outcome").asText())
        .isEqualTo("Consensus, with 1 open objection (partial)");
  }

  @Test
  void anObjectionStandsWhenItsVoterIsLostInTheNextRound() {
    provider.on(DissentTest::isBackendsVoteOnB, _ -> Faults.ALL.get("overloaded"));
    provider.times(1, DissentTest::isBackendsVoteOnB, _ -> Act.say(OBJECTS));
    JsonNode result = consult("-i", "2", "-t", "0.9", "--json").json();

    assertThat(result.path("rounds").asInt()).isEqualTo(2);
    assertThat(result.path("status").asText()).isEqualTo("resolved");
    assertThat(result.path("losses").toString()).contains("the earlier objection stands");
  }

  @Test
  void aNumberBesideAFindingsIdSettlesNothing() {
    provider.on(
        DissentTest::isDatabasesReviewOfA,
        _ -> Act.say(Replies.review("blocking", "It locks the table.")));
    provider.on(
        "vote",
        asked -> {
          ObjectNode vote = Replies.reply("Fine.");
          asked
              .findingIds()
              .forEach(
                  id ->
                      vote.withArrayProperty("answers")
                          .addObject()
                          .put("finding", "F999 (round " + id.substring(1) + ")")
                          .put("agreed", true));
          return Replies.json(vote);
        });

    assertThat(objections(consult("--json").json())).containsExactly("It locks the table.");
  }

  @Test
  void aLostVoteStaysLostOnceTheChairHasRuledWithoutIt() {
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Hm."));
    provider.on(DissentTest::isBackendsVoteOnB, _ -> Faults.ALL.get("overloaded"));
    provider.on(asked -> asked.task().contains("<ruling>"), _ -> Faults.ALL.get("quota"));
    consult();

    provider.forgetRules();
    provider.forgetRequests();
    assertThat(command("resume").status()).isEqualTo(3);
    assertThat(provider.asked())
        .extracting(Asked::step)
        .containsOnly("synthesis", "signoff", "notes");
  }

  @Test
  void lossesWithOneCauseAreToldOnce() {
    provider.on(
        asked -> asked.step().equals("review") && !asked.reviewsFirstTake(),
        _ -> Faults.ALL.get("overloaded"));

    assertThat(consult().out())
        .containsOnlyOnce("overloaded or failing")
        .contains("Backend's review of Database");
  }
}
