package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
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
  @Property(seed = "21", tries = 120)
  void everyOrderEndsInAnAnswerAndNoCallStartsEarlyOrTwice(
      @ForAll @IntRange(min = 2, max = 5) int experts,
      @ForAll @IntRange(min = 1, max = 4) int rounds,
      @ForAll long seed,
      @ForAll boolean lossy) {
    Random random = new Random(seed);
    List<String> options = List.of("Shard", "Wait", "Archive").subList(0, random.nextInt(4));
    PanelState run = BareRuns.started(experts, rounds, options, false);
    Set<CallKey> started = new HashSet<>();
    List<CallKey> running = new ArrayList<>();
    while (!run.isConcluded() && run.deliberation().lastRound().seats().size() >= 2) {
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
          lossy && run.step(call).need(call) != Step.Need.VITAL && random.nextInt(8) == 0;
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
      assertThat(started)
          .filteredOn(call -> Steps.REVIEW.is(call))
          .hasSize(inPlay * (experts - 1) + experts);
      assertThat(started)
          .filteredOn(Steps.CHALLENGE::is)
          .hasSize(options.size() + (options.size() < 2 ? 1 : 0));
      assertThat(started)
          .filteredOn(Steps.RATE::is)
          .hasSize(options.isEmpty() ? 0 : experts * result.rounds().size());
      long passedOver =
          result.furtherEdits().stream().filter(PanelEvent.EditOrdered::atOnce).count();
      assertThat(started)
          .filteredOn(Steps.SIGNOFF::is)
          .hasSize(experts * (result.edition() - (int) passedOver));
      assertThat(result.edition() - passedOver).isBetween(1L, 2L);
      assertThat(started).filteredOn(call -> Steps.VOTE.is(call)).hasSize(inPlay * (experts - 1));
    }
  }

  private static void assertInputsExist(PanelState run, CallKey call) {
    assertThat(call.isChair() || !call.target().equals(call.speaker())).isTrue();
    Round round = run.deliberation().rounds().get(call.round() - 1);
    switch (call.step()) {
      case "review" ->
          assertThat(
                  call.target().equals(CallKey.CHAIR)
                      ? run.deliberation().firstTake()
                      : Solutions.analysis(run, call.target()))
              .isPresent();
      case "rate" -> assertThat(Steps.CHALLENGE.calls(run)).allMatch(run::isSettled);
      case "signoff", "notes" ->
          assertThat(run.isFinished(Steps.SYNTHESIS.key(run, call.part()))).isTrue();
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
      case "resolution" -> assertThat(run.deliberation().rounds()).allMatch(Round::isComplete);
      case "synthesis" -> {
        boolean isEarly = !round.isComplete();
        assertThat(isEarly ? Solutions.firstTakeReviews(run) : Steps.REVIEW.calls(run))
            .allMatch(run::isSettled);
        assertThat(!isEarly || (call.round() == 1 && call.part() == 1)).isTrue();
      }
      default -> {}
    }
  }

  private static PanelEvent finished(PanelState run, CallKey call, Random random) {
    Asked asked = RandomRun.asked(run, call);
    String verdict = RandomRun.VERDICTS.get(random.nextInt(RandomRun.VERDICTS.size()));
    String text =
        switch (call.step()) {
          case "vote", "signoff" -> Replies.vote(asked, verdict, "Because.");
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
        .filteredOn(call -> !call.isChair())
        .containsExactlyInAnyOrder(
            Solutions.analysisKey("B"),
            Solutions.analysisKey("C"),
            run.key(1, Steps.REVIEW, "B", "A"),
            run.key(1, Steps.REVIEW, "C", "A"));
  }

  /**
   * Runs are stopped, resumed, retried and given facts and seats at random, and replies come in odd
   * forms.
   */
  @Property(seed = "22", tries = 60)
  void dissentSurvivesEveryOrderRetryAndFormOfReply(
      @ForAll @IntRange(min = 2, max = 4) int experts,
      @ForAll @IntRange(min = 1, max = 3) int rounds,
      @ForAll long seed) {
    RandomRun run = new RandomRun(experts, rounds, new Random(seed));
    run.playToTheAnswer();
    for (int passes = 0; passes < 3; passes++) {
      run.goFurther();
      run.playToTheAnswer();
    }
  }
}
