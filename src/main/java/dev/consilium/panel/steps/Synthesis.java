package dev.consilium.panel.steps;

import dev.consilium.attachments.Citation;
import dev.consilium.panel.Citations;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.support.Markdown;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One writer edits the first take, or the last answer, having read the panel's work. */
public final class Synthesis extends Step {
  Synthesis() {
    super("synthesis", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 950);
  }

  /** The present pass's edit with this number, from 1. Only later ones have a target. */
  public CallKey key(PanelState run, int edition) {
    return run.closingKey(this, CallKey.CHAIR, edition == 1 ? "" : CallKey.CHAIR, edition);
  }

  Stream<Integer> editions(PanelState run) {
    return IntStream.rangeClosed(1, 1 + run.deliberation().furtherEdits().size()).boxed();
  }

  String text(PanelState run, int edition) {
    return Markdown.closed(run.reply(key(run, edition), Reply.Prose.class).orElseThrow().text());
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return editions(run)
        .filter(edition -> edition > 1 || !isAbandoned(run))
        .map(edition -> key(run, edition));
  }

  /**
   * Whether an edit is to be signed off and annotated: not if it was lost, or gave way to one that
   * was not.
   */
  boolean isShown(PanelState run, int edition) {
    List<PanelEvent.EditOrdered> orders = run.deliberation().furtherEdits();
    boolean gaveWay =
        edition >= 1
            && edition <= orders.size()
            && orders.get(edition - 1).atOnce()
            && editions(run)
                .skip(edition)
                .anyMatch(later -> !run.lost().containsKey(key(run, later)));
    return !gaveWay && !run.lost().containsKey(key(run, edition));
  }

  /** An early edit that was passed over anchors no edit that has read everything. */
  private static boolean isPassedOver(PanelState run) {
    List<PanelEvent.EditOrdered> orders = run.deliberation().furtherEdits();
    return EarlyEdit.applies(run) && !orders.isEmpty() && orders.getFirst().atOnce();
  }

  /** Nothing waits for it to finish, unless every later edit is lost. */
  private boolean isAbandoned(PanelState run) {
    return isPassedOver(run) && !run.isSettled(key(run, 1)) && !isShown(run, 1);
  }

  /** The earlier edits that one builds on. */
  private static Stream<Integer> before(PanelState run, int edition) {
    return IntStream.range(isPassedOver(run) ? 2 : 1, edition).boxed();
  }

  /** Until the votes confirm it. From then on it counts as having read them. */
  private static boolean isEarly(PanelState run, CallKey call) {
    return call.part() == 1 && run.deliberation().edition() == 0 && EarlyEdit.applies(run);
  }

  private static boolean isVotingOver(PanelState run) {
    return run.deliberation().hasConsensus() || run.deliberation().chosen().isPresent();
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    if (isEarly(run, call)) {
      return EarlyEdit.reads(run);
    }
    Stream<CallKey> earlier =
        before(run, call.part())
            .flatMap(
                edition ->
                    Stream.concat(Stream.of(key(run, edition)), Steps.SIGNOFF.on(run, edition)));
    return Stream.concat(record(run), earlier);
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Steps.RESEARCH.turns(run, CallKey.CHAIR).stream();
  }

  @Override
  public double citedShare() {
    return 0.8;
  }

  /** All that the chair reads before it writes. */
  static Stream<CallKey> record(PanelState run) {
    return Stream.of(
            Solutions.withVotes(run),
            Steps.RESOLUTION.calls(run),
            Steps.DRAFT.calls(run),
            Solutions.firstTakeReviews(run),
            Steps.FRAME.calls(run),
            Steps.CHALLENGE.calls(run),
            Steps.RATE.calls(run))
        .flatMap(calls -> calls);
  }

  @Override
  public boolean isDue(PanelState run, CallKey call) {
    return isEarly(run, call) || isVotingOver(run);
  }

  @Override
  public Need need(CallKey call) {
    return call.part() == 1 ? Need.VITAL : Need.WANTED;
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    PanelDeliberation deliberation = run.deliberation();
    Optional<String> edited = lastEdit(run, call.part());
    boolean anew = edited.isEmpty();
    Optional<String> answered = edited.or(() -> earlierAnswer(run));
    // Never abridged: what the writer does not see, it cannot keep.
    String draft = answered.or(deliberation::firstTake).orElse("");
    Map<String, Object> values = new HashMap<>(record.panel());
    values.put("draft", draft);
    values.put("delivered", answered.isPresent() && call.part() == 1);
    values.put("again", !anew);
    values.put("early", isEarly(run, call));
    values.put("mostLength", AnswerLength.most(deliberation.firstTake().orElse(draft)));
    values.put(
        "unfound",
        run.citations().in(draft).stream()
            .filter(run.citations().notFound()::contains)
            .map(Citation::written)
            .toList());
    boolean skipsReviews = isEarly(run, call) && EarlyEdit.skipsReviews(run, call);
    values.put("findings", record.findings(f -> !skipsReviews && f.open() && !f.isOnChair()));
    values.put(
        "against", record.findings(f -> f.open() && f.isOnChair() && (anew || f.isObjection())));
    values.put("said", record.said());
    values.put("reservations", record.reservations());
    values.put(
        "questions",
        Steps.FRAME.openQuestions(run).stream()
            .map(
                each ->
                    Map.of(
                        "text", record.quote(each.text()), "assumed", record.quote(each.assumed())))
            .toList());
    return values;
  }

  /**
   * A first take that was lost and has now been made is edited, so that the tracked changes are
   * true.
   */
  private static Optional<String> earlierAnswer(PanelState run) {
    boolean firstTakeIsNew =
        run.deliberation().firstTake().isPresent()
            && run.lastAnswered()
                .filter(earlier -> earlier.deliberation().firstTake().isEmpty())
                .isPresent();
    return run.laterPasses().reversed().stream()
        .map(Pass::earlierAnswer)
        .filter(answer -> !answer.isEmpty() && !firstTakeIsNew)
        .findFirst();
  }

  private Optional<String> lastEdit(PanelState run, int present) {
    return before(run, present)
        .filter(edition -> run.isFinished(key(run, edition)))
        .map(edition -> text(run, edition))
        .reduce((_, later) -> later);
  }

  /** Code's verdicts on citations are for reviewers, and a writer may copy them. */
  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    return new Reply.Prose(Citations.unmarked(text));
  }

  /** An edit that may have begun cannot hear of it, so the fact gets one of its own. */
  @Override
  public Optional<PanelEvent> hearFact(PanelState run) {
    CallKey last = calls(run).toList().getLast();
    // A stopped run makes its unfinished edit anew.
    boolean begun =
        run.status() == Status.RUNNING
            ? !run.isFinal() && isDue(run, last) && inputs(run, last).allMatch(run::isSettled)
            : run.isFinished(last);
    return Optional.<PanelEvent>of(
            new PanelEvent.EditOrdered(
                Instant.now(), false, run.deliberation().edition() < last.part()))
        .filter(_ -> begun);
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    if (!isVotingOver(run)) {
      return List.of();
    }
    if (isEarly(run, key(run, 1))
        && run.deliberation().furtherEdits().isEmpty()
        && EarlyEdit.isOutdated(run)) {
      return List.of(new PanelEvent.EditOrdered(Instant.now(), false, true));
    }
    return editions(run)
        .filter(
            edition ->
                edition > run.deliberation().edition()
                    && run.isFinished(key(run, edition))
                    && isShown(run, edition))
        .<PanelEvent>map(
            edition -> new PanelEvent.Answered(Instant.now(), text(run, edition), edition))
        .toList();
  }

  @Override
  public String noun() {
    return "edit";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return call.part() == 1
        ? "answer"
        : call.target().isEmpty() ? "answer, part " + call.part() + "," : "edit " + call.part();
  }
}
