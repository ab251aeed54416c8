package dev.consilium.run;

import dev.consilium.models.Bill;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run as its events leave it. Immutable; the window, the reports and the engine all read it. */
public final class RunState {
  private RunSpec spec;
  private Passes passes = Passes.FIRST;
  private Steering steering = Steering.NONE;
  private Citations citations = Citations.NONE;
  private final Instant startedAt;
  private Instant runningSince;
  private Duration ranBefore = Duration.ZERO;
  private Status status = Status.RUNNING;
  private String reason = "";
  private Map<CallKey, Reply> replies = Map.of();
  private Map<CallKey, String> lost = Map.of();

  /** Finished calls that are being made again. */
  private Set<CallKey> outdated = Set.of();

  private List<RunEvent.Charged> charges = List.of();
  private Bill bill = Bill.EMPTY;
  private List<String> notes = List.of();
  private Findings findings = Findings.NONE;
  private @Nullable Double cap;
  private String unsaved = "";
  private @Nullable Deliberation deliberation;
  private @Nullable RunState answered;

  public RunState(RunEvent.Started started) {
    spec = started.spec();
    startedAt = started.at();
    runningSince = started.at();
  }

  private RunState(RunState other) {
    spec = other.spec;
    startedAt = other.startedAt;
    runningSince = other.runningSince;
    ranBefore = other.ranBefore;
    status = other.status;
    reason = other.reason;
    replies = other.replies;
    lost = other.lost;
    outdated = other.outdated;
    charges = other.charges;
    bill = other.bill;
    notes = other.notes;
    passes = other.passes;
    steering = other.steering;
    citations = other.citations;
    findings = other.findings;
    cap = other.cap;
    answered = other.answered;
  }

  public static RunState of(List<RunEvent> events) {
    return new RunState((RunEvent.Started) events.getFirst())
        .after(events.subList(1, events.size()));
  }

  public RunState after(RunEvent event) {
    return after(List.of(event));
  }

  /** The one fold. Collections are copied once for all of {@code events}. */
  public RunState after(List<RunEvent> events) {
    RunState next = new RunState(this);
    next.replies = new LinkedHashMap<>(replies);
    next.lost = new LinkedHashMap<>(lost);
    next.outdated = new HashSet<>(outdated);
    next.charges = new ArrayList<>(charges);
    next.notes = new ArrayList<>(notes);
    events.forEach(next::apply);
    next.deliberation = null;
    return next;
  }

  private void apply(RunEvent event) {
    deliberation = null;

    switch (event) {
      case RunEvent.Started _ -> throw new IllegalArgumentException("A run starts once");
      case RunEvent.Charged charged -> {
        charges.add(charged);
        bill = bill.plus(charged.charge());
      }
      case RunEvent.Finished finished -> {
        replies.put(finished.call(), finished.reply());
        lost.remove(finished.call());
        outdated.remove(finished.call());
        findings = findings.after(finished.call(), finished.reply(), this::isDropped);
        allowForDroppedSeats();
      }
      case RunEvent.Lost loss -> {
        lost.put(loss.call(), loss.reason());
        allowForDroppedSeats();
      }
      case RunEvent.Capped capped -> cap = capped.dollars();
      case RunEvent.Noted noted -> {
        if (!notes.contains(noted.text())) {
          notes.add(noted.text());
        }
      }
      case RunEvent.Ended ended -> {
        status = ended.status();
        reason = ended.reason();
        ranBefore = ranBefore.plus(Duration.between(runningSince, ended.at()));
      }
      case RunEvent.Reseated reseated ->
          spec = spec.reseated(reseated.models(), reseated.routing());
      case RunEvent.SeatRetried retried -> {
        retry(retried.seat(), retried.again() != null);
        goOn(retried.at());
      }
      case RunEvent.Cited cited -> citations = citations.with(cited.citations());
      case RunEvent.FactAdded fact -> steering = steering.withFact(fact.text());
      case RunEvent.Dismissed dismissed ->
          findings = findings.dismissing(dismissed.finding(), dismissed.reason());
      case RunEvent.RoundAdded added -> {
        passes = passes.next(this, added.why(), true);
        goOn(added.at());
      }
      case RunEvent.Questioned asked -> {
        steering = steering.withAside(this, Step.QUESTION, asked.seat(), asked.question());
        goOn(asked.at());
      }
      case RunEvent.Compared compared -> {
        steering = steering.withAside(this, Step.SINGLE, CallKey.CHAIR, "");
        goOn(compared.at());
      }
      case RunEvent.Resumed resumed -> {
        goOn(resumed.at());
        lost.keySet()
            .removeIf(
                call ->
                    replies.keySet().stream()
                        .noneMatch(done -> isFinished(done) && done.buildsOn(call)));
      }
    }
    if (status.isAnswered()
        && (event instanceof RunEvent.Ended || event instanceof RunEvent.Dismissed)) {
      answered = after(List.of());
    }
  }

  private void allowForDroppedSeats() {
    if (!lost.isEmpty()) {
      findings = findings.without(this::isDropped);
    }
  }

  private boolean isDropped(String seat) {
    return lost.containsKey(analysisKey(seat));
  }

  private void retry(String seat, boolean redoesWhatFollowed) {
    List<CallKey> again = retryable(seat);
    passes = passes.next(this, spec.label(seat) + " was retried", false);
    for (CallKey call : again) {
      lost.remove(call);
      if (call.step() == Step.ANALYSIS) {
        passes = passes.rejoining(seat);
      }
      if (redoesWhatFollowed) {
        replies.keySet().stream()
            .filter(done -> done.round() == passes.rounds() && done.missed(call))
            .forEach(outdated::add);
      } else if (call.step() == Step.AMENDMENT) {
        // Those votes were cast on the solution without it.
        replies
            .keySet()
            .removeIf(
                vote ->
                    vote.step() == Step.VOTE
                        && vote.round() == call.round()
                        && vote.target().equals(seat));
      }
    }
  }

  /** A seat's lost calls that can still be made good: its analysis, and those of the last round. */
  public List<CallKey> retryable(String seat) {
    int last = deliberation().lastRound().number();
    boolean dropped = isDropped(seat);
    return losses().stream()
        .filter(call -> call.speaker().equals(seat) && (dropped || call.round() == last))
        .toList();
  }

  /** The seats, and the chair, that have something to retry in an answered run. */
  public List<String> retryableSpeakers() {
    return Stream.concat(spec.seats().stream().map(Seat::letter), Stream.of(CallKey.CHAIR))
        .filter(speaker -> status.isAnswered() && !retryable(speaker).isEmpty())
        .toList();
  }

  /** The cost cap that the user gave this run, if any. */
  public Optional<Double> cap() {
    return Optional.ofNullable(cap);
  }

  public Steering steering() {
    return steering;
  }

  public Citations citations() {
    return citations;
  }

  /** The run as it stood when it last had an answer, before any pass that has none yet. */
  public Optional<RunState> lastAnswered() {
    return Optional.ofNullable(status.isAnswered() ? this : answered);
  }

  public Passes passes() {
    return passes;
  }

  /** The most rounds that it may have, counting those that the user added. */
  public int mostRounds() {
    return passes.rounds() > 0 ? passes.rounds() : spec.maxRounds();
  }

  private void goOn(Instant at) {
    status = Status.RUNNING;
    reason = "";
    runningSince = at;
  }

  /** This state, marked as held only in memory; an empty {@code trouble} marks nothing. */
  public RunState unsavedBecause(String trouble) {
    RunState marked = new RunState(this);
    marked.unsaved = trouble;
    return marked;
  }

  /** A warning for the user if the run could not be stored; otherwise empty. */
  public String unsavedWarning() {
    return unsaved.isEmpty()
        ? ""
        : "This run is held only in memory, so copy its answer before you quit. " + unsaved;
  }

  public RunSpec spec() {
    return spec;
  }

  public Instant startedAt() {
    return startedAt;
  }

  /** The time spent so far, or in all once the run has ended. */
  public Duration elapsed() {
    return status == Status.RUNNING
        ? ranBefore.plus(Duration.between(runningSince, Instant.now()))
        : ranBefore;
  }

  public Status status() {
    return status;
  }

  /** Why the run failed or stopped. */
  public String reason() {
    return reason;
  }

  public Findings findings() {
    return findings;
  }

  public Map<CallKey, Reply> replies() {
    return Collections.unmodifiableMap(replies);
  }

  /** The calls that failed for good, with why. */
  public Map<CallKey, String> lost() {
    return Collections.unmodifiableMap(lost);
  }

  public List<RunEvent.Charged> charges() {
    return Collections.unmodifiableList(charges);
  }

  public Bill bill() {
    return bill;
  }

  public List<String> notes() {
    return Collections.unmodifiableList(notes);
  }

  public <T extends Reply> Optional<T> reply(CallKey call, Class<T> type) {
    return Optional.ofNullable(replies.get(call)).map(type::cast);
  }

  /** Whether the call has finished or been given up. */
  public boolean isSettled(CallKey call) {
    return isFinished(call) || lost.containsKey(call);
  }

  boolean isFinished(CallKey call) {
    return replies.containsKey(call) && !outdated.contains(call);
  }

  /** The lost calls that the present answer lacks. */
  public List<CallKey> losses() {
    return lost.keySet().stream()
        .filter(
            call ->
                !call.step().isAside()
                    && (call.step() != Step.SYNTHESIS || call.pass() == passes.current()))
        .toList();
  }

  /** Whether a seat, review, amendment, vote or part of the answer was lost. */
  public boolean isPartial() {
    return !losses().isEmpty();
  }

  /** The rounds, votes and decision that follow from the replies. */
  public synchronized Deliberation deliberation() {
    if (deliberation == null) {
      deliberation = new Deliberation(this);
    }
    return deliberation;
  }

  public CallKey analysisKey(String seat) {
    return key(1, Step.ANALYSIS, seat, "");
  }

  public CallKey key(int round, Step step, String speaker, String target) {
    int pass =
        step == Step.RESOLUTION || step == Step.SYNTHESIS ? passes.current() : passes.of(round);
    return new CallKey(pass, round, step, speaker, target, 1);
  }

  public Optional<String> analysis(String seat) {
    return reply(analysisKey(seat), Reply.Prose.class).map(Reply.Prose::text);
  }
}
