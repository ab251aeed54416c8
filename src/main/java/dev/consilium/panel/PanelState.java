package dev.consilium.panel;

import dev.consilium.models.Bill;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as its events leave it. Immutable. The fold only records: every rule is in a {@link Step}.
 */
public final class PanelState implements RunState {
  private final StepGraph graph;
  private final Instant startedAt;
  private RunSpec spec;
  private CallLog calls = new CallLog();
  private PanelDeliberation deliberation;
  private Findings findings = Findings.NONE;
  private List<Pass> laterPasses = List.of();
  private Steering steering = Steering.NONE;
  private Citations citations = Citations.NONE;
  private List<String> notes = List.of();
  private Bill bill = Bill.EMPTY;
  private @Nullable Double cap;
  private Status status = Status.RUNNING;
  private String reason = "";
  private Instant runningSince;
  private Duration ranBefore = Duration.ZERO;
  private String unsaved = "";

  /** The run as it was when it last ended with an answer. */
  private @Nullable PanelState answered;

  public PanelState(StepGraph graph, PanelEvent.Started started) {
    this.graph = graph;
    spec = started.spec();
    startedAt = started.at();
    runningSince = started.at();
    deliberation = PanelDeliberation.opening(started);
  }

  private PanelState(PanelState other) {
    graph = other.graph;
    startedAt = other.startedAt;
    spec = other.spec;
    calls = other.calls;
    deliberation = other.deliberation;
    findings = other.findings;
    laterPasses = other.laterPasses;
    steering = other.steering;
    citations = other.citations;
    notes = other.notes;
    bill = other.bill;
    cap = other.cap;
    status = other.status;
    reason = other.reason;
    runningSince = other.runningSince;
    ranBefore = other.ranBefore;
    answered = other.answered;
  }

  public static PanelState of(StepGraph graph, List<PanelEvent> events) {
    return new PanelState(graph, (PanelEvent.Started) events.getFirst())
        .after(events.subList(1, events.size()));
  }

  public PanelState after(PanelEvent event) {
    return after(List.of(event));
  }

  /**
   * The one fold. The calls are copied once for all of {@code events}, and not at all for
   * decisions.
   */
  public PanelState after(List<PanelEvent> events) {
    PanelState next = new PanelState(this);
    next.calls =
        events.stream().allMatch(PanelEvent.Decision.class::isInstance) ? calls : calls.copy();
    for (PanelEvent event : events) {
      next.apply(event);
      if (next.status.isAnswered()
          && (event instanceof PanelEvent.Ended || event instanceof PanelEvent.Remark)) {
        next.answered = next.snapshot();
      } else if (next.answered != null
          && (event instanceof PanelEvent.Disposed
              || event instanceof PanelEvent.AssumptionChecked)) {
        // A later pass has failed, so the earlier answer is the one meant.
        next.answered = next.answered.after(event);
      }
    }
    return next;
  }

  private PanelState snapshot() {
    PanelState snapshot = new PanelState(this);
    snapshot.calls = calls.copy();
    snapshot.answered = null;
    return snapshot;
  }

  private void apply(PanelEvent event) {
    switch (event) {
      case PanelEvent.Started _ -> throw new IllegalArgumentException("A run starts once");
      case PanelEvent.Charged charged -> {
        calls.charges.add(charged);
        bill = bill.plus(charged.charge());
      }
      case PanelEvent.Finished finished -> calls.finish(finished.call(), finished.reply());
      case PanelEvent.Lost loss -> calls.lost.put(loss.call(), loss.reason());
      case PanelEvent.Noted noted ->
          notes = Stream.concat(notes.stream(), Stream.of(noted.text())).distinct().toList();
      case PanelEvent.Cited cited -> citations = citations.with(cited.citations());
      case PanelEvent.Capped capped -> cap = capped.dollars();
      case PanelEvent.Reseated reseated ->
          spec = spec.reseated(reseated.models(), reseated.routing());
      case PanelEvent.FactAdded fact -> steering = steering.with(fact);
      case PanelEvent.Seated seated ->
          spec = spec.with(seated.seat()).reseated(Map.of(), seated.routing());
      case PanelEvent.Dismissed dismissed ->
          findings = findings.dismissing(dismissed.finding(), dismissed.reason());
      case PanelEvent.Disposed disposed -> steering = steering.with(disposed.disposition());
      case PanelEvent.AssumptionChecked check -> steering = steering.with(check);
      case PanelEvent.Resumed resumed -> goOn(resumed.at(), resumed.again());
      case PanelEvent.PassBegun begun -> {
        laterPasses = Stream.concat(laterPasses.stream(), Stream.of(begun.pass())).toList();
        deliberation = deliberation.reopened();
        goOn(begun.at(), begun.again());
      }
      case PanelEvent.AsideAsked asked -> {
        steering = steering.withAside(asked.aside());
        goOn(asked.at(), List.of());
      }
      case PanelEvent.FindingsChanged change -> findings = findings.after(change);
      case PanelEvent.RoundPlanned plan -> deliberation = deliberation.planned(plan);
      case PanelEvent.Counted count ->
          deliberation =
              deliberation.counted(
                  new Ballot(
                      count.call(),
                      (Reply.Vote) calls.replies.get(count.source()),
                      count.source() == null,
                      count.tenths()));
      case PanelEvent.VotingEnded result -> deliberation = deliberation.ended(result);
      case PanelEvent.Chosen chosen ->
          deliberation =
              deliberation.choosing(
                  chosen.solution(), (Reply.Resolution) calls.replies.get(chosen.ruling()));
      case PanelEvent.Answered answer ->
          deliberation = deliberation.answered(answer.text(), Math.max(1, answer.edition()));
      case PanelEvent.Drafted take -> deliberation = deliberation.drafted(take.text());
      case PanelEvent.EditOrdered order -> deliberation = deliberation.ordering(order);
      case PanelEvent.Concluded result -> {
        deliberation = deliberation.concluded(result);
        steering = steering.with(steering.disposition().forNewAnswer());
      }
      case PanelEvent.Ended ended -> {
        status = ended.status();
        reason = ended.reason();
        ranBefore = ranBefore.plus(Duration.between(runningSince, ended.at()));
      }
    }
  }

  private void goOn(Instant at, List<CallKey> again) {
    status = Status.RUNNING;
    reason = "";
    runningSince = at;
    calls.reopen(again);
    deliberation = deliberation.without(again);
  }

  /** This state, marked as held only in memory. */
  PanelState unsavedBecause(String trouble) {
    PanelState marked = new PanelState(this);
    marked.unsaved = trouble;
    return marked;
  }

  /** A warning for the user if the run could not be stored; otherwise empty. */
  public String unsavedWarning() {
    return unsaved.isEmpty()
        ? ""
        : "This run is held only in memory, so copy its answer before you quit. " + unsaved;
  }

  /** The run as it stood when it last had an answer, before any pass that has none yet. */
  public Optional<PanelState> lastAnswered() {
    return Optional.ofNullable(status.isAnswered() ? this : answered);
  }

  /** Whether the present pass has ended with its answer, so that only asides are still made. */
  public boolean isFinal() {
    return lastAnswered().filter(ended -> ended.pass() == pass()).isPresent();
  }

  /** Whether nothing more can happen to the present answer. */
  public boolean isConcluded() {
    return isFinal() || deliberation.isConcluded();
  }

  public StepGraph graph() {
    return graph;
  }

  public Step step(CallKey call) {
    return graph.step(call.step());
  }

  @Override
  public RunSpec spec() {
    return spec;
  }

  public Instant startedAt() {
    return startedAt;
  }

  @Override
  public Duration elapsed() {
    return status == Status.RUNNING
        ? ranBefore.plus(Duration.between(runningSince, Instant.now()))
        : ranBefore;
  }

  @Override
  public Status status() {
    return status;
  }

  @Override
  public String reason() {
    return reason;
  }

  @Override
  public PanelDeliberation deliberation() {
    return deliberation;
  }

  @Override
  public Progress progress() {
    return graph.progress(this);
  }

  public Findings findings() {
    return findings;
  }

  @Override
  public int openObjections() {
    return findings.objections().size();
  }

  public Steering steering() {
    return steering;
  }

  public Citations citations() {
    return citations;
  }

  /** The passes after the first. */
  public List<Pass> laterPasses() {
    return laterPasses;
  }

  /** The number of the present pass, from 1. */
  public int pass() {
    return laterPasses.size() + 1;
  }

  /** The most rounds that it may have. After the first pass only the user adds one. */
  public int mostRounds() {
    return laterPasses.isEmpty() ? spec.maxRounds() : deliberation.rounds().size();
  }

  public List<String> notes() {
    return notes;
  }

  @Override
  public Bill bill() {
    return bill;
  }

  public List<PanelEvent.Charged> charges() {
    return Collections.unmodifiableList(calls.charges);
  }

  /** The cost cap that the user gave this run, if any. */
  public Optional<Double> cap() {
    return Optional.ofNullable(cap);
  }

  public Map<CallKey, Reply> replies() {
    return Collections.unmodifiableMap(calls.replies);
  }

  public <T extends Reply> Optional<T> reply(CallKey call, Class<T> type) {
    return Optional.ofNullable(calls.replies.get(call)).map(type::cast);
  }

  /** The calls that failed for good, with why. */
  public Map<CallKey, String> lost() {
    return Collections.unmodifiableMap(calls.lost);
  }

  /** Whether the call has a reply that is not about to be replaced. */
  public boolean isFinished(CallKey call) {
    return calls.isFinished(call);
  }

  /** Whether the call has finished or been given up. */
  public boolean isSettled(CallKey call) {
    return isFinished(call) || calls.lost.containsKey(call);
  }

  /** The lost calls that the present answer lacks. */
  public List<CallKey> losses() {
    return calls.lost.keySet().stream().filter(call -> step(call).isMissed(this, call)).toList();
  }

  @Override
  public boolean isPartial() {
    return !losses().isEmpty();
  }

  /** The key of a call that belongs to a round. */
  public CallKey key(int round, Step step, String speaker, String target) {
    return new CallKey(deliberation.round(round).pass(), round, step.name(), speaker, target, 1);
  }

  /** The key of a call that follows the last round, in the present pass. */
  public CallKey closingKey(Step step, String speaker, String target, int part) {
    return new CallKey(
        pass(), deliberation.lastRound().number(), step.name(), speaker, target, part);
  }
}
