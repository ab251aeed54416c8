package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.models.ModelTraits;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.testing.Asked;
import dev.consilium.testing.BareRuns;
import dev.consilium.testing.Replies;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Plays whole runs in random orders, with random verdicts and losses. */
class ScheduleProperties {
  private static final ModelTraits ROOMY = ModelTraits.selfHosted(1_000_000, false);

  @Property(seed = "21", tries = 120)
  void everyOrderEndsInAnAnswerAndNoCallStartsEarlyOrTwice(
      @ForAll @IntRange(min = 2, max = 5) int experts,
      @ForAll @IntRange(min = 1, max = 4) int rounds,
      @ForAll long seed,
      @ForAll boolean lossy) {
    Random random = new Random(seed);
    PanelState run = BareRuns.started(experts, rounds);
    Set<CallKey> started = new HashSet<>();
    List<CallKey> running = new ArrayList<>();
    while (run.deliberation().answer().isEmpty()
        && run.deliberation().lastRound().seats().size() >= 2) {
      for (CallKey call : Steps.GRAPH.ready(run)) {
        if (!running.contains(call)) {
          assertThat(started.add(call)).as("%s starts once", call).isTrue();
          assertInputsExist(run, call);
          running.add(call);
        }
      }
      assertThat(running).as("the run is never stuck").isNotEmpty();
      CallKey call = running.remove(random.nextInt(running.size()));
      boolean lose =
          lossy && run.step(call).phase() != Progress.Phase.ANSWER && random.nextInt(8) == 0;
      run =
          BareRuns.after(
              run,
              lose
                  ? new PanelEvent.Lost(Instant.EPOCH, call, "lost")
                  : finished(run, call, random));
    }
    PanelDeliberation result = run.deliberation();
    assertThat(result.rounds().size()).isLessThanOrEqualTo(rounds);
    assertThat(result.rounds().subList(0, result.rounds().size() - 1))
        .noneMatch(r -> r.score().reaches(new BigDecimal("0.8")));
    if (!lossy) {
      assertThat(result.resolution().isPresent()).isEqualTo(!result.hasConsensus());
      assertThat(result.hasConsensus() || result.rounds().size() == rounds).isTrue();
      int inPlay = result.rounds().stream().mapToInt(round -> experts - round.kept().size()).sum();
      assertThat(started).filteredOn(call -> Steps.AMENDMENT.is(call)).hasSize(inPlay);
      assertThat(started).filteredOn(call -> Steps.REVIEW.is(call)).hasSize(inPlay * (experts - 1));
      assertThat(started).filteredOn(call -> Steps.VOTE.is(call)).hasSize(inPlay * (experts - 1));
    }
  }

  private static void assertInputsExist(PanelState run, CallKey call) {
    assertThat(call.target()).isNotEqualTo(call.speaker());
    Round round = run.deliberation().rounds().get(call.round() - 1);
    switch (call.step()) {
      case "review" -> assertThat(Solutions.analysis(run, call.target())).isPresent();
      case "meta" ->
          assertThat(round.seats()).allMatch(seat -> Solutions.analysis(run, seat).isPresent());
      case "amendment" ->
          assertThat(round.on(call.speaker()))
              .allMatch(
                  ballot ->
                      run.isSettled(
                          run.key(call.round(), Steps.REVIEW, ballot.voter(), call.speaker())));
      case "vote" ->
          assertThat(run.isSettled(run.key(call.round(), Steps.AMENDMENT, call.target(), "")))
              .isTrue();
      case "resolution", "synthesis" ->
          assertThat(run.deliberation().rounds()).allMatch(Round::isComplete);
      default -> {}
    }
  }

  private static PanelEvent finished(PanelState run, CallKey call, Random random) {
    Asked asked = Asked.of(PromptWriter.write(run, run, call, ROOMY, List.of()).prompt());
    String verdict =
        List.of("APPROVE", "APPROVE", "APPROVE", "CONCERNS", "OBJECT").get(random.nextInt(5));
    String text =
        switch (call.step()) {
          case "vote" -> Replies.vote(asked, verdict, "Because.");
          case "resolution" ->
              Replies.json(Replies.reply("Because.").put("choice", asked.solution()));
          default -> Replies.usual(asked);
        };
    return new PanelEvent.Finished(Instant.EPOCH, call, run.step(call).read(run, call, text));
  }

  @Example
  void aReviewStartsWhileOtherAnalysesAreStillBeingWritten() {
    PanelState run = BareRuns.started(3, 1);
    run =
        BareRuns.after(
            run,
            new PanelEvent.Finished(
                Instant.EPOCH, Solutions.analysisKey("A"), new Reply.Prose("Shard.")));

    assertThat(Steps.GRAPH.ready(run))
        .containsExactlyInAnyOrder(
            Solutions.analysisKey("B"),
            Solutions.analysisKey("C"),
            run.key(1, Steps.REVIEW, "B", "A"),
            run.key(1, Steps.REVIEW, "C", "A"));
  }

  /** Runs are stopped, resumed and retried at random, and votes come in odd forms. */
  @Property(seed = "22", tries = 400)
  void dissentSurvivesEveryOrderRetryAndFormOfReply(
      @ForAll @IntRange(min = 2, max = 4) int experts,
      @ForAll @IntRange(min = 1, max = 3) int rounds,
      @ForAll long seed) {
    Play play = new Play(experts, rounds, new Random(seed));
    play.toTheAnswer();
    for (int retries = 0;
        retries < 3 && !Reopening.retryableSpeakers(play.run).isEmpty();
        retries++) {
      play.retry(Reopening.retryableSpeakers(play.run).getFirst());
      play.toTheAnswer();
    }
  }
}
