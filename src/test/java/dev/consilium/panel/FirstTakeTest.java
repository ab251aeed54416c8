package dev.consilium.panel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.cli.Cli;
import dev.consilium.cli.Terminal;
import dev.consilium.models.Tokens;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunState;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The chair's first take: how it arrives, how it is reviewed, and what is left when a step is lost.
 */
class FirstTakeTest extends WithProvider {
  private static final String FAULT = "One release drops a column that old pods read.";

  /** A server that takes no key is taken for a local one, with a small context. */
  private void useASmallModel() {
    use("openai");
    environment.remove("OPENAI_API_KEY");
  }

  private void objectToIt() {
    provider.on(
        asked -> asked.reviewsFirstTake() && asked.expert().startsWith("database"),
        _ -> Act.say(Replies.review("blocking", FAULT)));
  }

  @Test
  void itStreamsBeforeAnyExpertHasAnsweredAndNoAnalysisSeesIt() {
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on("analysis", asked -> go.thenApply(_ -> Replies.usual(asked)).join());
    List<String> streamed = new CopyOnWriteArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void onEvent(RunEvent event, RunState state) {}

          @Override
          public void onText(CallKey call, String piece) {
            streamed.add(call.step().equals("draft") ? piece : "");
          }
        };
    try (Consilium consilium = Consilium.open(environment)) {
      PanelRun run = consilium.consult(PanelRequest.of("Rename?"), listener);
      await().until(() -> run.state().deliberation().firstTake().isPresent());

      assertThat(String.join("", streamed)).isEqualTo(Replies.FIRST_TAKE);
      assertThat(run.state().deliberation().answer()).isEmpty();
      go.complete(null);
      assertThat(run.await().deliberation().answer()).contains(Replies.ANSWER);
      consilium.runs().seat(run.state().spec().id(), "security", ResumeOptions.AS_BEFORE).await();
    }
    assertThat(provider.asked("analysis"))
        .hasSize(4)
        .noneMatch(asked -> asked.prompt().contains("Ship it"));
  }

  @Test
  void aTerminalShowsItMarkedAsUnreviewedAndAPipeGetsOnlyTheAnswer() {
    provider.on("draft", _ -> "One release\033]0;title\007 will do.");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Cli.run(
        List.of("-p", "Rename?"),
        environment,
        new Terminal(InputStream.nullInputStream(), out, err, () -> true));

    assertThat(err.toString(UTF_8))
        .containsSubsequence(
            "not yet reviewed", "One release]0;title will do.", "What review changed")
        .doesNotContain("\007");
    assertThat(out.toString(UTF_8))
        .contains(Replies.ANSWER)
        .doesNotContain("One release", "What review changed");
    Printed piped = consult();
    assertThat(piped.out() + piped.err()).doesNotContain("will do");
  }

  @Test
  void eachExpertReviewsItOnceAsOneMoreLetter() {
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Hm."));
    consult("-i", "2");

    assertThat(provider.asked())
        .filteredOn(
            asked -> asked.step().equals("review") && asked.task().contains(Replies.FIRST_TAKE))
        .allSatisfy(
            asked -> {
              assertThat(asked.solution()).isEqualTo("D");
              assertThat(asked.task()).doesNotContainIgnoringCase("chair", "first take");
            })
        .extracting(Asked::expert)
        .containsExactlyInAnyOrder("backend_expert", "database_expert", "infrastructure_expert");
    assertThat(provider.asked("vote"))
        .isNotEmpty()
        .noneMatch(asked -> asked.task().contains(Replies.FIRST_TAKE));
  }

  @Test
  void oneWriterEditsItHavingReadTheWholeRecord() {
    objectToIt();
    provider.on("analysis", asked -> "The view of " + StringUtils.reverse(asked.expert()) + ".");

    JsonNode result = consult("--json").json();

    assertThat(provider.asked("synthesis"))
        .singleElement()
        .satisfies(
            edit -> {
              assertThat(edit.quoted("draft")).isEqualTo(Replies.FIRST_TAKE);
              assertThat(edit.task())
                  .contains(
                      "dnekcab",
                      "esabatad",
                      "erutcurtsarfni",
                      FAULT,
                      Replies.CASE,
                      "The rollback is not rehearsed.");
            });
    assertThat(provider.asked("challenge").getFirst().task()).contains(Replies.FIRST_TAKE);
    assertThat(result.path("first_take").asText()).isEqualTo(Replies.FIRST_TAKE);
    assertThat(result.path("answer").asText()).isEqualTo(Replies.ANSWER);
    assertThat(result.path("decision").asText()).isEqualTo(Replies.DECISION);
    assertThat(result.at("/cases/0/text").asText()).isEqualTo(Replies.CASE);
    assertThat(result.path("open_objections")).as("its author found it met").isEmpty();
  }

  @Test
  void whenTheEditIsLostItStandsAsUnreviewedWithTheFindingsAgainstIt() {
    objectToIt();
    provider.fails("synthesis", "overloaded");
    Printed failed = consult();

    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out())
        .containsSubsequence(
            "Failed",
            "First take, unreviewed",
            Replies.FIRST_TAKE,
            "Findings against the first take",
            FAULT)
        .doesNotContain("Consensus");

    provider.forgetRules();
    provider.forgetRequests();
    assertThat(command("resume").out()).contains(Replies.ANSWER).doesNotContain("unreviewed");
    assertThat(provider.steps())
        .containsOnlyOnce("synthesis")
        .doesNotContain("draft", "analysis", "review");
  }

  @Test
  void aRunThatFailsEarlyStillGivesItButNeverAsTheAnswer() {
    provider.fails("review", "quota");
    provider.on(
        asked -> asked.step().equals("review") && !asked.reviewsFirstTake(), _ -> new Act.Hang());
    JsonNode result = consult("--json").json();

    assertThat(result.path("first_take").asText()).isEqualTo(Replies.FIRST_TAKE);
    assertThat(List.of(result.path("answer"), result.path("decision"))).allMatch(JsonNode::isNull);
    assertThat(consult().out()).containsSubsequence("Failed", "unreviewed", Replies.FIRST_TAKE);
  }

  @Test
  void whenItIsLostTheAnswerIsWrittenFromTheSolutionsAndIsPartial() {
    provider.fails("draft", "overloaded");
    Printed printed = consult("--json");

    assertThat(printed.status()).isEqualTo(3);
    assertThat(printed.json().path("answer").asText()).isEqualTo(Replies.ANSWER);
    assertThat(printed.json().path("first_take").isNull()).isTrue();
    assertThat(printed.json().path("losses"))
        .singleElement()
        .asString()
        .contains("first take was lost");
    assertThat(provider.asked("review")).hasSize(6);
    assertThat(provider.asked("challenge")).hasSize(1);
    assertThat(command("export", printed.json().path("id").asText()).out())
        .doesNotContain("changed nothing");
  }

  @Test
  void aLaterPassEditsTheLastAnswerAndKeepsTheOneFirstTake() {
    String id = consult("--json").json().path("id").asText();
    provider.forgetRequests();
    provider.on("synthesis", _ -> "Rename it on Sunday.");
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium
              .runs()
              .correct(id, "No downtime", "Sunday is free", ResumeOptions.AS_BEFORE)
              .await();

      assertThat(run.deliberation().firstTake()).contains(Replies.FIRST_TAKE);
      assertThat(run.deliberation().answer()).contains("Rename it on Sunday.");
    }
    assertThat(provider.steps()).doesNotContain("draft", "frame", "analysis", "challenge");
    assertThat(provider.asked())
        .noneMatch(Asked::reviewsFirstTake)
        .allMatch(asked -> asked.task().contains("Sunday is free"));
    assertThat(provider.asked("synthesis").getFirst().quoted("draft")).isEqualTo(Replies.ANSWER);
    assertThat(provider.asked("signoff"))
        .hasSize(3)
        .allMatch(asked -> asked.quoted("answer").equals("Rename it on Sunday."));
  }

  @Test
  void aSmallModelSkipsThreeStepsAndItsObjectionShowsAsNotRechecked() {
    useASmallModel();
    objectToIt();
    Printed printed = consult();

    assertThat(printed.status()).isZero();
    assertThat(provider.steps())
        .contains("draft", "notes")
        .doesNotContain("frame", "challenge", "signoff");
    assertThat(printed.out())
        .containsSubsequence("1 open objection", "not rechecked", FAULT, Replies.ANSWER)
        .doesNotContain("sign-off");
  }

  @Test
  void aSmallModelsPromptsFitWithLongTextsAndSixOptions() {
    useASmallModel();
    for (String step : List.of("draft", "analysis", "challenge", "synthesis")) {
      provider.on(
          step,
          _ ->
              IntStream.range(0, 25)
                  .mapToObj(
                      i -> "- " + StringUtils.repeat(step + i, " ", 5) + " waits for the lock.")
                  .collect(joining("\n")));
    }
    provider.on("review", _ -> Replies.review("major", "It waits for the lock. ".repeat(13)));

    assertThat(
            consult(
                    IntStream.range(0, 6)
                        .mapToObj(i -> "--option=Plan " + i)
                        .toArray(String[]::new))
                .status())
        .isZero();
    assertThat(provider.asked("rate")).hasSize(3);
    assertThat(provider.asked())
        .allSatisfy(
            asked -> assertThat(Tokens.estimate(asked.prompt())).as(asked.step()).isLessThan(3072));
  }

  @Test
  void aFirstTakeThatIsMadeGoodIsWhatTheNextEditStartsFrom() {
    provider.fails("draft", "refusal");
    assertThat(consult().status()).isEqualTo(3);
    provider.forgetRules();
    assertThat(command("resume", "--seat", "chair").status()).isZero();
    assertThat(provider.asked("synthesis").getLast().quoted("draft")).isEqualTo(Replies.FIRST_TAKE);
  }

  @ParameterizedTest
  @CsvSource({"'word ', 100, 400 words", "'word ', 1000, 950 words", "検索, 1000, 1900 characters"})
  void theEditIsHeldToAboutItsLength(String piece, int times, String most) {
    provider.on("draft", _ -> piece.repeat(times));
    consult();

    assertThat(provider.asked("synthesis").getLast().task()).contains("no more than " + most);
  }
}
