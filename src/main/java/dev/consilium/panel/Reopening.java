package dev.consilium.panel;

import dev.consilium.run.CallKey;
import dev.consilium.run.Outcome;
import dev.consilium.run.Progress;
import dev.consilium.seats.Seat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The events with which a run that has ended goes on. */
public final class Reopening {
  private Reopening() {}

  /** A lost call gets another chance unless the run has gone ahead without it. */
  public static List<PanelEvent> resume(PanelState run) {
    List<CallKey> again =
        run.losses().stream()
            .filter(call -> canBeMadeGood(run, call) && dependants(run, List.of(call)).isEmpty())
            .toList();
    return withDecisions(run, new PanelEvent.Resumed(Instant.now(), again));
  }

  /** Makes a speaker's lost calls again, and whatever went ahead without them. */
  public static List<PanelEvent> retry(PanelState run, String speaker) {
    return withDecisions(
        run,
        nextPass(
            run,
            run.spec().label(speaker) + " was retried",
            withOutdated(run, retryable(run, speaker))));
  }

  /**
   * Adds an expert. {@code analysis} is its first call, which the others then take into account.
   */
  public static List<PanelEvent> seat(PanelState run, PanelEvent.Seated seated, CallKey analysis) {
    PanelState larger = run.after(seated);
    List<CallKey> again = withOutdated(larger, List.of(analysis));
    PanelEvent goOn =
        run.deliberation().isDecided()
            ? nextPass(run, "you seated " + seated.seat().expert().label(), again)
            : new PanelEvent.Resumed(
                Instant.now(), Stream.concat(again.stream(), earlyEdits(run)).toList());
    return Stream.concat(Stream.of(seated), withDecisions(larger, goOn).stream()).toList();
  }

  /** Written before the voting was over, and so without the newcomer. */
  private static Stream<CallKey> earlyEdits(PanelState run) {
    return run.replies().keySet().stream()
        .filter(
            call -> call.pass() == run.pass() && run.step(call).phase() == Progress.Phase.ANSWER);
  }

  /** A new pass writes its own answer, so that is not among them. */
  private static List<CallKey> withOutdated(PanelState run, List<CallKey> missing) {
    Stream<CallKey> outdated =
        dependants(run, missing).stream()
            .filter(call -> run.step(call).phase() != Progress.Phase.ANSWER);
    return Stream.concat(missing.stream(), outdated).toList();
  }

  /** Goes on with a stopped run, in the light of {@code facts}. */
  public static List<PanelEvent> resume(PanelState run, List<PanelEvent> facts) {
    List<PanelEvent> events = new ArrayList<>();
    for (PanelEvent fact : facts) {
      events.add(fact);
      events.addAll(run.graph().consequences(run.after(events), fact));
    }
    events.addAll(resume(run.after(events)));
    return events;
  }

  /** One more round, which looks at every solution again. */
  public static List<PanelEvent> addRound(PanelState run, String why) {
    Round last = run.deliberation().lastRound();
    return List.of(
        nextPass(run, why, List.of()),
        new PanelEvent.RoundPlanned(
            Instant.now(), last.number() + 1, run.pass() + 1, last.seats(), List.of()));
  }

  public static List<PanelEvent> aside(
      PanelState run, Step step, String speaker, String question, String passage) {
    CallKey call = run.closingKey(step, speaker, "", run.steering().asides().size() + 1);
    return List.of(
        new PanelEvent.AsideAsked(Instant.now(), new Steering.Aside(call, question, passage)));
  }

  /** A speaker's lost calls that can still be made good. */
  public static List<CallKey> retryable(PanelState run, String speaker) {
    return run.losses().stream()
        .filter(call -> call.speaker().equals(speaker) && canBeMadeGood(run, call))
        .toList();
  }

  /** The seats, and the chair, that have something to retry in an answered run. */
  public static List<String> retryableSpeakers(PanelState run) {
    return Stream.concat(run.spec().seats().stream().map(Seat::letter), Stream.of(CallKey.CHAIR))
        .filter(speaker -> run.status().isAnswered() && !retryable(run, speaker).isEmpty())
        .toList();
  }

  /** Those of the last round can, and all of a seat that was dropped. */
  private static boolean canBeMadeGood(PanelState run, CallKey lost) {
    Round last = run.deliberation().lastRound();
    return lost.round() == last.number()
        || !(lost.isChair() || last.seats().contains(lost.speaker()));
  }

  /**
   * Also asked of the run as it would be without the losses, since a seat that rejoins changes the
   * graph. Not of that alone, where a lost case may have another advocate.
   */
  private static Set<CallKey> dependants(PanelState run, List<CallKey> lost) {
    PanelState mended =
        run.graph()
            .advance(
                run,
                List.of(
                    run.isFinal()
                        ? nextPass(run, "", lost)
                        : new PanelEvent.Resumed(Instant.now(), lost)));
    Set<CallKey> found = run.graph().dependants(mended, lost);
    found.addAll(run.graph().dependants(run, lost));
    return found;
  }

  private static PanelEvent nextPass(PanelState run, String why, List<CallKey> again) {
    return new PanelEvent.PassBegun(
        Instant.now(),
        new Pass(
            run.pass() + 1, why, Outcome.headline(run), run.deliberation().answer().orElse("")),
        again);
  }

  private static List<PanelEvent> withDecisions(PanelState run, PanelEvent event) {
    return Stream.concat(Stream.of(event), run.graph().decide(run.after(event)).stream()).toList();
  }
}
