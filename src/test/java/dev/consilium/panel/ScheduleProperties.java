package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.models.ModelTraits;
import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Reply;
import dev.consilium.run.Round;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunState;
import dev.consilium.run.Step;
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
    RunState run = BareRuns.started(experts, rounds);
    Set<CallKey> started = new HashSet<>();
    List<CallKey> running = new ArrayList<>();
    while (run.deliberation().answer().isEmpty()
        && run.deliberation().lastRound().seats().size() >= 2) {
      for (CallKey call : Schedule.ready(run)) {
        if (!running.contains(call)) {
          assertThat(started.add(call)).as("%s starts once", call).isTrue();
          assertInputsExist(run, call);
          running.add(call);
        }
      }
      assertThat(running).as("the run is never stuck").isNotEmpty();
      CallKey call = running.remove(random.nextInt(running.size()));
      boolean lose = lossy && call.step().compareTo(Step.VOTE) <= 0 && random.nextInt(8) == 0;
      run =
          run.after(
              lose ? new RunEvent.Lost(Instant.EPOCH, call, "lost") : finished(run, call, random));
    }
    Deliberation result = run.deliberation();
    assertThat(result.rounds().size()).isLessThanOrEqualTo(rounds);
    assertThat(result.rounds().subList(0, result.rounds().size() - 1))
        .noneMatch(r -> r.hasConsensus(new BigDecimal("0.8")));
    if (!lossy) {
      assertThat(result.resolution().isPresent()).isEqualTo(!result.hasConsensus());
      assertThat(result.hasConsensus() || result.rounds().size() == rounds).isTrue();
      int inPlay = result.rounds().stream().mapToInt(round -> experts - round.kept().size()).sum();
      assertThat(started).filteredOn(call -> call.step() == Step.AMENDMENT).hasSize(inPlay);
      assertThat(started)
          .filteredOn(call -> call.step() == Step.REVIEW)
          .hasSize(inPlay * (experts - 1));
      assertThat(started)
          .filteredOn(call -> call.step() == Step.VOTE)
          .hasSize(inPlay * (experts - 1));
    }
  }

  private static void assertInputsExist(RunState run, CallKey call) {
    assertThat(call.target()).isNotEqualTo(call.speaker());
    Round round = run.deliberation().rounds().get(call.round() - 1);
    switch (call.step()) {
      case REVIEW -> assertThat(run.analysis(call.target())).isPresent();
      case META -> assertThat(round.seats()).allMatch(seat -> run.analysis(seat).isPresent());
      case AMENDMENT ->
          assertThat(round.on(call.speaker()))
              .allMatch(
                  ballot ->
                      run.isSettled(
                          run.key(call.round(), Step.REVIEW, ballot.voter(), call.speaker())));
      case VOTE ->
          assertThat(run.isSettled(run.key(call.round(), Step.AMENDMENT, call.target(), "")))
              .isTrue();
      case RESOLUTION, SYNTHESIS ->
          assertThat(run.deliberation().rounds()).allMatch(Round::isComplete);
      default -> {}
    }
  }

  private static RunEvent finished(RunState run, CallKey call, Random random) {
    Asked asked = Asked.of(Briefing.write(run, run, call, ROOMY, List.of()).prompt());
    String verdict =
        List.of("APPROVE", "APPROVE", "APPROVE", "CONCERNS", "OBJECT").get(random.nextInt(5));
    String text =
        switch (call.step()) {
          case VOTE -> Replies.vote(asked, verdict, "Because.");
          case RESOLUTION ->
              Replies.json(Replies.reply("Because.").put("choice", asked.solution()));
          default -> Replies.usual(asked);
        };
    return new RunEvent.Finished(Instant.EPOCH, call, new ReplyReader(run, call).read(text));
  }

  @Example
  void aReviewStartsWhileOtherAnalysesAreStillBeingWritten() {
    RunState run = BareRuns.started(3, 1);
    run =
        run.after(
            new RunEvent.Finished(Instant.EPOCH, run.analysisKey("A"), new Reply.Prose("Shard.")));

    assertThat(Schedule.ready(run))
        .containsExactlyInAnyOrder(
            run.analysisKey("B"),
            run.analysisKey("C"),
            run.key(1, Step.REVIEW, "B", "A"),
            run.key(1, Step.REVIEW, "C", "A"));
  }

  /** Runs are stopped, resumed and retried at random, and votes come in odd forms. */
  @Property(seed = "22", tries = 150)
  void dissentSurvivesEveryOrderRetryAndFormOfReply(
      @ForAll @IntRange(min = 2, max = 4) int experts,
      @ForAll @IntRange(min = 1, max = 3) int rounds,
      @ForAll long seed) {
    Play play = new Play(experts, rounds, new Random(seed));
    play.toTheAnswer();
    for (int retries = 0; retries < 3 && !play.run.retryableSpeakers().isEmpty(); retries++) {
      play.retry(play.run.retryableSpeakers().getFirst());
      play.toTheAnswer();
    }
  }
}
