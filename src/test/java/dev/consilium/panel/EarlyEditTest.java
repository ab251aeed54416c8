package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.panel.steps.Steps;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The edit that is written beside the amendments and the votes. */
class EarlyEditTest extends WithProvider {
  private static final String SECOND_EDIT = "Wait until Sunday.";

  @BeforeEach
  void aSecondEditDiffers() {
    provider.on("synthesis", asked -> isSecond(asked) ? SECOND_EDIT : Replies.ANSWER);
  }

  /** Otherwise the votes could be in before the edit starts, and it would not be an early one. */
  @BeforeEach
  void amendmentsWaitForTheEarlyEdit() {
    provider.on("amendment", asked -> onceTheEditHasBegun(Replies.usual(asked)));
  }

  private String onceTheEditHasBegun(String reply) {
    provider.awaits("synthesis", 1);
    return reply;
  }

  private static boolean isSecond(Asked asked) {
    return asked.step().equals("synthesis") && !asked.task().contains("still under review");
  }

  @Test
  void itIsNoAnswerUntilTheVotesAreIn() {
    CompletableFuture<Void> go = provider.holds("vote");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      await().until(() -> live.state().isFinished(Steps.SYNTHESIS.key(live.state(), 1)));
      assertThat(live.state().deliberation().answer()).isEmpty();
      assertThat(provider.steps()).doesNotContain("signoff", "notes");
      go.complete(null);

      assertThat(live.await().deliberation().answer()).contains(Replies.ANSWER);
      assertThat(provider.steps()).containsOnlyOnce("synthesis");
    }
  }

  @Test
  void itWaitsOnlyForTheReviewsOfTheFirstTake() {
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on(
        asked -> asked.step().equals("meta") || isPeerReview(asked),
        _ -> go.thenApply(_ -> Act.say(Replies.review("major", "It needs a window."))).join());
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits("synthesis", 1);
      go.complete(null);

      assertThat(live.await().deliberation().answer()).contains(Replies.ANSWER);
      assertThat(provider.asked("synthesis").getFirst().findingIds()).hasSize(3);
      assertThat(provider.asked("notes"))
          .filteredOn(asked -> asked.task().contains("<change "))
          .as("no change is put down to a finding that the writer never read")
          .singleElement()
          .matches(asked -> !asked.task().contains("It needs a window."));
    }
  }

  private static boolean isPeerReview(Asked asked) {
    return asked.step().equals("review") && !asked.reviewsFirstTake();
  }

  @Test
  void theSignOffLooksInItForABlockingFaultThatASolutionHad() {
    provider.on(
        asked -> isPeerReview(asked) && asked.expert().startsWith("backend"),
        _ -> Act.say(Replies.review("blocking", "It locks the table.")));
    provider.on("meta", _ -> Replies.review("blocking", "All assume one writer."));

    assertThat(consult("--json").json().path("answer").asText()).isEqualTo(Replies.ANSWER);

    assertThat(provider.asked("signoff"))
        .allMatch(asked -> asked.task().contains("All assume one writer."))
        .filteredOn(asked -> asked.task().contains("It locks the table."))
        .singleElement()
        .matches(asked -> asked.expert().startsWith("backend"));
  }

  @Test
  void withNoFirstTakeItReadsTheFindingsOnTheSolutions() {
    provider.fails("draft", "overloaded");

    CompletableFuture<Void> go = provider.holds("amendment");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits("synthesis", 1);
      go.complete(null);

      assertThat(live.await().deliberation().answer()).contains(Replies.ANSWER);
      assertThat(provider.asked("synthesis").getFirst().findingIds()).isNotEmpty();
    }
  }

  private void backendChangesCourse() {
    provider.on(
        asked -> asked.step().equals("amendment") && asked.expert().startsWith("backend"),
        _ ->
            Act.say(
                onceTheEditHasBegun(
                    Replies.json(
                        Replies.reply("Do nothing after all.").put("same_course", false)))));
  }

  @Test
  void aChangeOfCourseHasItEditedAgainBeforeAnyoneSignsItOff() {
    backendChangesCourse();

    assertThat(consult("--json").json().path("answer").asText()).isEqualTo(SECOND_EDIT);
    assertThat(provider.asked("synthesis").getLast().task())
        .contains("Do nothing after all.", Replies.FIRST_TAKE)
        .doesNotContain(Replies.ANSWER);
    assertThat(provider.asked("signoff"))
        .hasSize(3)
        .allMatch(asked -> asked.task().contains(SECOND_EDIT));
  }

  @Test
  void theSecondEditDoesNotWaitForTheOneThatItReplaces() {
    backendChangesCourse();
    provider.on(asked -> asked.step().equals("synthesis") && !isSecond(asked), _ -> new Act.Hang());
    JsonNode result = consult("--json").json();

    assertThat(result.path("answer").asText()).isEqualTo(SECOND_EDIT);
    assertThat(result.path("partial").asBoolean()).isFalse();
    await().until(() -> provider.openConnections() == 0);
  }

  @Test
  void oneThatWasPassedOverIsNotTriedAgain() {
    backendChangesCourse();
    CompletableFuture<Void> late = new CompletableFuture<>();
    provider.on(
        asked -> asked.step().equals("synthesis") && !isSecond(asked),
        _ -> late.thenApply(_ -> Faults.ALL.get("overloaded")).join());
    CompletableFuture<Void> notes = provider.holds("notes");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits("notes", 4);
      late.complete(null);
      await().until(() -> live.activity().keySet().stream().noneMatch(Steps.SYNTHESIS::is));
      notes.complete(null);

      assertThat(live.await().deliberation().answer()).contains(SECOND_EDIT);
      assertThat(provider.asked("synthesis")).hasSize(2);
    }
  }

  @Test
  void aRunThatStopsBeforeTheSecondEditHasNoAnswer() {
    backendChangesCourse();
    provider.on(EarlyEditTest::isSecond, _ -> Faults.ALL.get("quota"));
    JsonNode failed = consult("--json").json();
    assertThat(failed.path("status").asText()).isEqualTo("failed");
    assertThat(failed.toString()).doesNotContain("two releases");

    provider.forgetRules();
    aSecondEditDiffers();
    assertThat(command("resume", "--json").json().path("answer").asText()).isEqualTo(SECOND_EDIT);
  }

  @Test
  void oneObjectionWithinAConsensusHasItEditedAgain() {
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    JsonNode result = consult("--json").json();

    assertThat(result.path("status").asText()).isEqualTo("consensus");
    assertThat(result.path("answer").asText()).isEqualTo(SECOND_EDIT);
    assertThat(provider.asked("synthesis").getLast().task()).contains("It locks the table.");
  }

  @Test
  void ifTheSecondEditIsLostTheFirstIsSignedOffAsAPartialAnswer() {
    backendChangesCourse();
    provider.on(EarlyEditTest::isSecond, _ -> Faults.ALL.get("overloaded"));
    JsonNode result = consult("--json").json();

    assertThat(result.path("answer").asText()).isEqualTo(Replies.ANSWER);
    assertThat(result.path("partial").asBoolean()).isTrue();
    assertThat(result.path("sign_off")).hasSize(3);
    assertThat(result.path("decision").asText()).isEqualTo(Replies.DECISION);
  }

  @Test
  void onceAnotherRoundHasOpenedItsFailureCostsNothing() {
    CompletableFuture<Void> late = new CompletableFuture<>();
    provider.on(
        asked -> asked.step().equals("synthesis") && !asked.task().contains("<ruling>"),
        _ -> late.thenApply(_ -> Faults.ALL.get("quota")).join());
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Hm."));
    CompletableFuture<Void> ruling = provider.holds("resolution");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?").rounds(2));
      provider.awaits("synthesis", 1);
      provider.awaits("resolution", 1);
      late.complete(null);
      await().until(() -> live.activity().keySet().stream().noneMatch(Steps.SYNTHESIS::is));
      ruling.complete(null);

      assertThat(live.await().isPartial()).isFalse();
      assertThat(live.state().deliberation().answer()).contains(SECOND_EDIT);
    }
  }

  @Test
  void withLittleToSpendTheEditWaitsAndTheNotesAreOneCall() {
    provider.forgetRules();
    assertThat(consult("--max-cost", "0.15").status()).isZero();

    assertThat(provider.steps()).containsOnlyOnce("synthesis", "notes");
    assertThat(provider.steps().indexOf("synthesis"))
        .isGreaterThan(provider.steps().lastIndexOf("vote"));
  }
}
