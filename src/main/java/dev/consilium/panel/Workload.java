package dev.consilium.panel;

import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Tokens;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Lists the calls that a run is to make, with the usual size of each, by playing it through with
 * stand-in replies.
 */
public final class Workload {
  /** A task's own wording, with the speaker's brief. */
  private static final int INSTRUCTIONS = 500;

  private final ToIntFunction<ModelRef> sharedTokens;
  private final int withoutAttachments;

  /** Every call asks what the closing calls would read, and a large panel's record is long. */
  private final Map<String, Integer> tokens = new ConcurrentHashMap<>();

  public Workload(SharedMaterial shared) {
    this(shared::tokens, shared.tokensWithoutAttachments());
  }

  public Workload(ToIntFunction<ModelRef> sharedTokens, int withoutAttachments) {
    Map<ModelRef, Integer> counted = new ConcurrentHashMap<>();
    this.sharedTokens = model -> counted.computeIfAbsent(model, sharedTokens::applyAsInt);
    this.withoutAttachments = withoutAttachments;
  }

  /**
   * The calls still to be made if the panel agrees at once, or else if it uses every round and
   * needs the chair.
   */
  public List<Planned> remaining(PanelState from, boolean agrees) {
    StepGraph graph = from.graph();
    List<Planned> planned = new ArrayList<>();
    PanelState run = from;
    for (List<CallKey> ready = graph.ready(run); !ready.isEmpty(); ready = graph.ready(run)) {
      List<PanelEvent> replies = new ArrayList<>();
      for (CallKey call : ready) {
        planned.add(planned(run, call, usualQuotes(run, call)));
        Reply sample = run.step(call).sample(run, call, agrees);
        replies.add(
            new PanelEvent.Finished(Instant.EPOCH, run.step(call).storedAs(call, sample), sample));
      }
      run = graph.advance(run, replies);
    }
    return planned;
  }

  /**
   * The closing calls that {@code next} must leave money for. An analysis matters more than the
   * sign-off and the notes, since a panel needs two.
   */
  List<Planned> closing(PanelState run, CallKey next) {
    Progress.Phase phase = run.step(next).phase();
    boolean onlyVital = phase == Progress.Phase.ANALYSE || phase == Progress.Phase.ANSWER;
    return run.graph().steps().stream()
        .filter(step -> step.phase() == Progress.Phase.ANSWER)
        .flatMap(step -> step.possibleCalls(run))
        .filter(
            call ->
                !run.isSettled(call)
                    && (need(run, call) == Step.Need.VITAL
                        || (!onlyVital && need(run, call) == Step.Need.WANTED)))
        .map(call -> planned(run, call, Math.max(recorded(run, call), usualQuotes(run, call))))
        .toList();
  }

  private static Step.Need need(PanelState run, CallKey call) {
    return run.step(call).need(call);
  }

  private static int usualQuotes(PanelState run, CallKey call) {
    return run.graph()
            .reads(run, call)
            .filter(read -> !run.lost().containsKey(read))
            .mapToInt(read -> run.step(read).usualQuote(run.spec().material()))
            .sum()
        + (int) (run.step(call).citedShare() * run.spec().material().tokensPerTurn() / 2);
  }

  /** The tokens that a closing call would read now, with the open findings. */
  private int recorded(PanelState run, CallKey call) {
    Stream<String> replies =
        run.graph()
            .reads(run, call)
            .flatMap(read -> run.reply(read, Reply.class).stream())
            .flatMap(Reply::texts);
    return Stream.concat(
            replies, run.findings().all().stream().filter(Finding::open).map(Finding::text))
        .mapToInt(text -> tokens.computeIfAbsent(text, Tokens::estimate))
        .sum();
  }

  private Planned planned(PanelState run, CallKey call, int quoted) {
    Step step = run.step(call);
    ModelRef model = step.model(run.spec(), call);
    return new Planned(
        call,
        model,
        step.isStructured(),
        step.seesAttachments() ? sharedTokens.applyAsInt(model) : withoutAttachments,
        INSTRUCTIONS + quoted,
        step.usualTokens(run),
        step.need(call) == Step.Need.VITAL);
  }
}
