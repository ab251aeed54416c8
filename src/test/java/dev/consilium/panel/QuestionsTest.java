package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.JsonReport;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.Status;
import dev.consilium.sessions.Origin;
import dev.consilium.support.InputException;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the panel asks for, answers and an expert, and how those flow into a run. */
class QuestionsTest extends WithProvider {
  @BeforeEach
  void askTwoQuestionsAndMissAnExpert() {
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.asking(
                        Replies.asking(
                            Replies.frame("Renaming a column"), "How many rows?", "A million"),
                        "Is downtime allowed?",
                        "No")
                    .put("missing_expert", "security_expert")
                    .put("why_missing", "The column holds tokens.")));
  }

  @Test
  void nothingWaitsAndTheQuestionsStandBesideTheAnswer() {
    Printed printed = consult("--memory-session", "s");

    assertThat(printed.status()).isZero();
    assertThat(printed.out()).doesNotContain("How many rows?");
    assertThat(printed.err())
        .containsSubsequence(
            "**1.** How many rows?",
            "A million",
            "**2.** Is downtime allowed?",
            "The column holds tokens.",
            "--answer \"1=",
            "--add-expert security_expert");
    assertThat(provider.asked("synthesis").getFirst().task())
        .contains("How many rows?", "A million");
    for (String format : List.of("markdown", "html", "json")) {
      assertThat(command("export", "s", "--format", format).out())
          .contains("Renaming a column", "How many rows?", "The column holds tokens.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"database_expert", "astrologer"})
  void thereAreAtMostThreeAndNobodySeatedOrUnknownIsMissed(String expert) {
    ObjectNode frame = Replies.frame("").put("missing_expert", expert);
    List.of("One?", "…", "One?", "Two?", "Three?", "Four?")
        .forEach(question -> Replies.asking(frame, question, "No"));
    provider.on("frame", _ -> Replies.json(frame));
    JsonNode result = consult("-e", "backend,database", "--json").json();

    assertThat(result.path("open_questions").findValuesAsText("question"))
        .containsExactly("One?", "Two?", "Three?");
    assertThat(result.path("missing_expert").isNull()).isTrue();
  }

  @Test
  void anAnswerDuringTheRunIsAFactForEveryLaterCall() {
    CompletableFuture<Void> go = provider.holdsAfterReviews();
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      await().until(() -> !Steps.FRAME.openQuestions(live.state()).isEmpty());
      consilium
          .runs()
          .answer(
              live.state().spec().id(),
              Map.of(1, "300 million"),
              Origin.USER,
              ResumeOptions.AS_BEFORE);
      go.complete(null);

      assertThat(live.await().pass()).isEqualTo(1);
      assertThat(JsonReport.of(live.state()).path("open_questions").findValuesAsText("number"))
          .containsExactly("2");
    }
    assertThat(provider.asked())
        .filteredOn(asked -> asked.step().matches("amendment|vote|synthesis|signoff|notes"))
        .hasSize(17)
        .allSatisfy(
            asked -> assertThat(asked.quoted("fact")).contains("How many rows?", "300 million"));
    assertThat(provider.asked("synthesis").getFirst().task()).doesNotContain("A million");
  }

  @Test
  void answersAfterwardsStartOneMoreRound() {
    consult();
    provider.forgetRequests();
    JsonNode result =
        command(
                "resume",
                "--answer",
                "2=Yes, at postgres://app:hunter22@db/x",
                "--answer",
                "1=300 million",
                "--json")
            .json();

    assertThat(result.path("rounds").asInt()).isEqualTo(2);
    assertThat(result.path("open_questions")).isEmpty();
    assertThat(result.path("facts")).hasSize(2);
    assertThat(result.path("earlier_answers")).hasSize(1);
    assertThat(provider.asked("synthesis")).hasSize(1);
    assertThat(provider.asked())
        .allSatisfy(
            asked -> assertThat(asked.task()).contains("300 million").doesNotContain("hunter22"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"vote", "synthesis", "notes"})
  void answersToAFailedRunResumeItWithOneEdit(String step) {
    provider.times(1, asked -> asked.step().equals(step), _ -> Faults.ALL.get("quota"));
    consult();
    provider.forgetRequests();
    JsonNode result =
        command("resume", "--answer", "1=300 million", "--answer", "2=Yes", "--json").json();

    assertThat(result.path("outcome").asText()).isEqualTo("Consensus");
    assertThat(result.path("rounds").asInt()).isEqualTo(1);
    assertThat(provider.asked("synthesis"))
        .hasSize(1)
        .allMatch(asked -> asked.task().contains("300 million"));
  }

  @Test
  void badAnswersAndExpertsAreRefusedBeforeAnyCall() {
    consult();
    provider.forgetRequests();

    Map.of(
            "--answer=3=Yes",
            "no question 3",
            "--answer=0=Yes",
            "no question 0",
            "--answer=Yes",
            "start with a number",
            "--answer=1= ",
            "characters",
            "--add-expert=database",
            "already on this panel",
            "--add-expert=astrologer",
            "no expert")
        .forEach(
            (argument, error) -> {
              Printed refused = command("resume", argument);
              assertThat(refused.status()).isEqualTo(2);
              assertThat(refused.err()).contains(error);
            });
    assertThat(command("resume", "--answer=1=Few", "--add-expert=security").err())
        .contains("one at a time");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void theMissingExpertIsSeatedAndHasItsFullSay() {
    consult();
    provider.forgetRequests();
    provider.on(
        asked -> asked.reviewsFirstTake(),
        _ -> Act.say(Replies.review("blocking", "It logs the tokens.")));
    JsonNode result = command("resume", "--add-expert", "security", "--json").json();

    assertThat(result.path("missing_expert").isNull()).isTrue();
    assertThat(result.path("votes")).hasSize(12);
    assertThat(result.path("sign_off")).hasSize(4);
    assertThat(result.path("partial").asBoolean()).isFalse();
    assertThat(provider.asked("analysis"))
        .extracting(Asked::expert)
        .containsExactly("security_expert");
    assertThat(provider.asked("review")).as("only those by it and of it").hasSize(7);
    assertThat(provider.asked())
        .filteredOn(Asked::reviewsFirstTake)
        .extracting(Asked::solution)
        .containsExactly("E");
    assertThat(provider.asked("synthesis"))
        .singleElement()
        .satisfies(
            edit -> {
              assertThat(edit.quoted("draft")).isEqualTo(Replies.ANSWER);
              assertThat(edit.task()).contains("It logs the tokens.", "<solution letter=\"D\">");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"meta", "signoff"})
  void anExpertSeatedDuringTheRunJoinsIt(String step) {
    provider.times(1, asked -> asked.step().equals(step), _ -> new Act.Hang());
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      provider.awaits(step, 1);
      await().until(() -> live.state().deliberation().firstTake().isPresent());
      PanelState run =
          consilium
              .runs()
              .seat(live.state().spec().id(), "security", ResumeOptions.AS_BEFORE)
              .await();

      assertThat(OutcomeText.summary(run))
          .isEqualTo("Consensus · approval 100% · sign-off: 4 in favour");
      assertThat(run.deliberation().lastRound().ballots()).hasSize(12);
    }
    assertThat(provider.asked("draft")).hasSize(1);
    assertThat(provider.asked("analysis")).hasSize(4);
  }

  @Test
  void aRefusedSeatLeavesTheRunGoing() {
    CompletableFuture<Void> go = provider.holds("meta");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun live = consilium.consult(PanelRequest.of("Rename?"));
      assertThatThrownBy(
              () ->
                  consilium
                      .runs()
                      .seat(live.state().spec().id(), "database", ResumeOptions.AS_BEFORE))
          .isInstanceOf(InputException.class);
      go.complete(null);

      assertThat(live.await().status()).isEqualTo(Status.CONSENSUS);
    }
  }
}
