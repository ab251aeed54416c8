package dev.consilium.panel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.calls.Planned;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.Progress;
import dev.consilium.run.Status;
import dev.consilium.support.Json;
import dev.consilium.testing.BareRuns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The protocol is its steps' definitions, and a stored run does not depend on them. */
class StepGraphTest {
  /** One more step after the edit. */
  private static final Step SIGN =
      new Step("sign", Progress.Phase.ANSWER, Step.ReplyForm.MARKDOWN, 120) {
        @Override
        public Stream<CallKey> calls(PanelState run) {
          return run.deliberation().lastRound().seats().stream()
              .map(seat -> run.key(run.deliberation().lastRound().number(), this, seat, ""));
        }

        @Override
        public Stream<CallKey> inputs(PanelState run, CallKey call) {
          return Steps.SYNTHESIS.calls(run);
        }
      };

  private static final PanelEvent STARTED =
      new PanelEvent.Started(Instant.EPOCH, BareRuns.started(3, 2).spec());

  /**
   * Plays on with stand-in replies for as long as {@code wanted} calls are ready, and returns the
   * events.
   */
  private static List<PanelEvent> play(StepGraph graph, boolean agrees, Predicate<CallKey> wanted) {
    List<PanelEvent> events = new ArrayList<>(List.of(STARTED));
    while (true) {
      PanelState run = PanelState.of(graph, events);
      Optional<CallKey> next = graph.ready(run).stream().filter(wanted).findFirst();
      if (next.isEmpty()) {
        return events;
      }
      events.add(
          new PanelEvent.Finished(
              Instant.EPOCH, next.get(), run.step(next.get()).sample(run, agrees)));
      events.addAll(graph.consequences(run.after(events.getLast()), events.getLast()));
    }
  }

  @Test
  void oneDefinitionIsScheduledCountedAndEstimated() {
    StepGraph graph =
        new StepGraph(Stream.concat(Steps.GRAPH.steps().stream(), Stream.of(SIGN)).toList());
    PanelState start = PanelState.of(graph, List.of(STARTED));
    PanelState answered = PanelState.of(graph, play(graph, true, call -> !SIGN.is(call)));

    assertThat(graph.ready(start)).noneMatch(SIGN::is);
    assertThat(graph.ready(answered)).hasSize(3).allMatch(SIGN::is);
    assertThat(Progress.of(answered).current()).hasToString("Answer 8/11");
    assertThat(new Workload(_ -> 0, 0).remaining(start, true))
        .hasSize(33 + 3)
        .filteredOn(planned -> ((CallKey) planned.name()).step().equals("sign"))
        .extracting(Planned::output)
        .containsExactly(120, 120, 120);
  }

  @Test
  void theEstimateOfAPanelThatNeverAgreesHasEveryRoundAndTheResolution() {
    assertThat(new Workload(_ -> 0, 0).remaining(Steps.fold(List.of(STARTED)), false))
        .hasSize(5 + 4 + 1 + 2 * 16 + 1 + 2 * 8);
  }

  @Test
  void aStoredRunIsReadWithNoRulesAtAll() {
    List<PanelEvent> played = play(Steps.GRAPH, false, _ -> true);
    played.addAll(Closing.of(Steps.fold(played), Instant.EPOCH, Status.FAILED, ""));
    List<PanelEvent> stored =
        played.stream().map(event -> Json.read(Json.write(event), PanelEvent.class)).toList();
    PanelState run = PanelState.of(new StepGraph(List.of()), stored);

    assertThat(Outcome.headline(run))
        .isEqualTo("No consensus: resolved by the chair, with 18 open objections");
    assertThat(run.deliberation().rounds())
        .extracting(Round::score)
        .containsExactly(new Score(0, 6), new Score(0, 6));
    assertThat(run.deliberation().chosen()).contains("A");
    assertThat(run.deliberation().answer()).isPresent();
  }

  @Test
  void aCrashDuringAQuestionLosesTheReplyAndKeepsTheAnswer() {
    PanelState run = Steps.fold(play(Steps.GRAPH, true, _ -> true));
    run = run.after(Closing.of(run, Instant.EPOCH, Status.FAILED, ""));
    run = run.after(Reopening.aside(run, Steps.QUESTION, "A", "Why?", ""));
    run = run.after(Closing.of(run, Instant.EPOCH, Status.STOPPED, "It quit."));

    assertThat(Outcome.headline(run)).isEqualTo("Consensus");
    assertThat(run.lost().values()).containsExactly("It quit.");
  }
}
