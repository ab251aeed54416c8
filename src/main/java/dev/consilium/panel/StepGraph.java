package dev.consilium.panel;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps of a protocol, and the graph of calls that they make together. */
public final class StepGraph {
  private final SequencedMap<String, Step> steps = new LinkedHashMap<>();

  /** Their order is that of reports, and of decisions that fall due together. */
  public StepGraph(List<Step> steps) {
    steps.forEach(step -> this.steps.put(step.name(), step));
  }

  public List<Step> steps() {
    return List.copyOf(steps.values());
  }

  public Comparator<Step> order() {
    return comparingInt(steps()::indexOf);
  }

  public Step step(String name) {
    return requireNonNull(steps.get(name), name);
  }

  /** Every call that the run is known to need. */
  public Stream<CallKey> calls(PanelState run) {
    return steps.values().stream().flatMap(step -> step.calls(run));
  }

  /** All that a call waits for and reads. */
  Stream<CallKey> reads(PanelState run, CallKey call) {
    return Stream.concat(run.step(call).inputs(run, call), run.step(call).background(run, call));
  }

  /**
   * The schedule: unsettled calls that can start, including those that already have. Each waits
   * only for what it reads.
   */
  public List<CallKey> ready(PanelState run) {
    boolean isFinal = run.isFinal();
    return calls(run)
        .filter(call -> !isFinal || run.step(call).need(call) == Step.Need.ASIDE)
        .filter(
            call ->
                !run.isSettled(call)
                    && run.step(call).isDue(run, call)
                    && reads(run, call).allMatch(run::isSettled))
        .toList();
  }

  /** The decisions that follow from {@code event}, which {@code run} already includes. */
  public List<PanelEvent> consequences(PanelState run, PanelEvent event) {
    List<PanelEvent> decided = new ArrayList<>();
    if (event instanceof PanelEvent.Finished finished) {
      run.step(finished.call())
          .judge(run, finished.call(), finished.reply())
          .ifPresent(decided::add);
    }
    if (event instanceof PanelEvent.FactAdded) {
      steps.values().forEach(step -> step.hearFact(run).ifPresent(decided::add));
    }
    if (event instanceof PanelEvent.Finished || event instanceof PanelEvent.Lost) {
      decided.addAll(decide(run.after(decided)));
    }
    return decided;
  }

  /** Every decision that is due, in order. */
  public List<PanelEvent> decide(PanelState run) {
    List<PanelEvent> decided = new ArrayList<>();
    PanelState now = run;
    for (List<PanelEvent> next = nextDecisions(now); !next.isEmpty(); next = nextDecisions(now)) {
      decided.addAll(next);
      now = now.after(next);
    }
    return decided;
  }

  private List<PanelEvent> nextDecisions(PanelState run) {
    return run.isFinal()
        ? List.of()
        : steps.values().stream()
            .map(step -> step.decide(run))
            .filter(events -> !events.isEmpty())
            .findFirst()
            .orElse(List.of());
  }

  /** {@code run} after {@code events} and the decisions that then fall due. */
  PanelState advance(PanelState run, List<PanelEvent> events) {
    PanelState next = run.after(events);
    return next.after(decide(next));
  }

  public Optional<String> obstacle(PanelState run) {
    return steps.values().stream().flatMap(step -> step.obstacle(run).stream()).findFirst();
  }

  /**
   * The finished calls that went ahead without one of {@code missing}, directly or through each
   * other.
   */
  Set<CallKey> dependants(PanelState run, Collection<CallKey> missing) {
    Set<CallKey> found = new LinkedHashSet<>();
    List<CallKey> finished =
        steps.values().stream()
            .flatMap(step -> step.possibleCalls(run))
            .filter(run::isFinished)
            .toList();
    for (Set<CallKey> wave = Set.copyOf(missing); !wave.isEmpty(); ) {
      Set<CallKey> before = wave;
      wave =
          finished.stream()
              .filter(
                  call ->
                      !found.contains(call)
                          && run.step(call).inputs(run, call).anyMatch(before::contains))
              .collect(Collectors.toCollection(LinkedHashSet::new));
      found.addAll(wave);
    }
    return found;
  }

  Progress progress(PanelState run) {
    int round = run.deliberation().lastRound().number();
    Map<Progress.Phase, List<CallKey>> calls =
        calls(run)
            .filter(
                call ->
                    run.step(call).need(call) != Step.Need.ASIDE
                        && (call.round() == round
                            || run.step(call).phase() == Progress.Phase.ANALYSE))
            // An answered run has done all that its steps asked at the time.
            .filter(call -> run.isSettled(call) || !run.status().isAnswered())
            .collect(Collectors.groupingBy(call -> run.step(call).phase()));
    return new Progress(
        round,
        Arrays.stream(Progress.Phase.values())
            .map(
                phase -> {
                  List<CallKey> all = calls.getOrDefault(phase, List.of());
                  return new Progress.Stage(
                      phase, (int) all.stream().filter(run::isSettled).count(), all.size());
                })
            .toList());
  }
}
