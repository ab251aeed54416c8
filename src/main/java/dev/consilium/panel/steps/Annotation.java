package dev.consilium.panel.steps;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Revision;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chair's notes on the answer, beside the sign-off. They also break a tie in the vote. */
public final class Annotation extends Step {
  /** Enough to tell what a passage was about. */
  private static final int LONGEST_WAS = 600;

  Annotation() {
    super("notes", Progress.Phase.ANSWER, ReplyForm.JSON, 750);
  }

  /** The calls that annotate the present answer. */
  public Stream<CallKey> keys(PanelState run) {
    return keys(run, Math.max(1, run.deliberation().edition()));
  }

  private Stream<CallKey> keys(PanelState run, int edition) {
    return NotesPart.called(run).stream()
        .map(part -> run.closingKey(this, CallKey.CHAIR, part.target, edition));
  }

  public Notes of(PanelState run) {
    return keys(run)
        .flatMap(call -> run.reply(call, Notes.class).stream())
        .reduce(Notes::and)
        .orElse(Notes.NONE);
  }

  /** Whether the chair has said which findings led to a change. */
  public boolean hasWeighedFindings(PanelState run) {
    return keys(run)
        .anyMatch(
            call ->
                run.isFinished(call) && NotesPart.writtenBy(run, call).contains(NotesPart.CHANGES));
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Steps.SYNTHESIS
        .editions(run)
        .filter(edition -> Steps.SYNTHESIS.isShown(run, edition))
        .flatMap(edition -> keys(run, edition));
  }

  @Override
  public boolean isDue(PanelState run, CallKey call) {
    return call.part() <= run.deliberation().edition();
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.of(Steps.SYNTHESIS.key(run, call.part()));
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    Stream<CallKey> reviews = Solutions.firstTakeReviews(run);
    return switch (NotesPart.of(call)) {
      case REASONING -> Synthesis.record(run);
      case CHANGES -> Stream.concat(reviews, Steps.ANALYSIS.calls(run));
      case POINTS -> reviews;
      case ASSUMPTIONS -> Stream.empty();
    };
  }

  /** The rules for giving advice have no use here, and each part would pay for them. */
  @Override
  public String system() {
    return "notes-system";
  }

  @Override
  public boolean seesAttachments() {
    return false;
  }

  @Override
  public List<String> fields(PanelState run, CallKey call) {
    return NotesPart.writtenBy(run, call).stream().flatMap(part -> part.fields.stream()).toList();
  }

  @Override
  public List<String> choices(PanelState run) {
    return new VoteRules(run).leaders();
  }

  private static List<Revision.Piece> changes(PanelState run, CallKey call) {
    return run.deliberation().firstTake().stream()
        .flatMap(take -> Revision.of(take, Steps.SYNTHESIS.text(run, call.part())).stream())
        .filter(Revision.Piece::isChange)
        .toList();
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    List<Revision.Piece> changes = changes(run, call);
    Map<String, Object> values = new HashMap<>(record.panel());
    values.put("answer", record.quote(Steps.SYNTHESIS.text(run, call.part())));
    List<NotesPart> parts = NotesPart.writtenBy(run, call);
    boolean ofChanges = parts.contains(NotesPart.CHANGES);
    boolean ofPoints = parts.contains(NotesPart.POINTS);
    boolean ofReasoning = parts.contains(NotesPart.REASONING);
    values.put("parts", NotesPart.called(run).size());
    values.put("ofChanges", ofChanges);
    values.put("ofPoints", ofPoints);
    values.put("ofReasoning", ofReasoning);
    values.put("ofAssumptions", parts.contains(NotesPart.ASSUMPTIONS));
    values.put("withAnswer", !parts.equals(List.of(NotesPart.CHANGES)));
    // What the writer never read gave nothing to the answer.
    boolean readAll = !EarlyEdit.skipsReviews(run, call);
    values.put(
        "findings",
        record.findingsAsRaised(
            f ->
                ofPoints
                    || (ofChanges && (readAll || f.isOnChair()))
                    || (ofReasoning && f.open())));
    List<Map<String, Object>> analyses =
        record.rotated(1).map(letter -> record.solution(letter, 0)).toList();
    values.put("analyses", analyses);
    if (!readAll) {
      values.put("solutions", analyses);
    }
    values.put(
        "changes",
        IntStream.range(0, Math.min(changes.size(), record.mostItems()))
            .mapToObj(
                i ->
                    Map.of(
                        "number",
                        i + 1,
                        "was",
                        record.quote(Words.abridged(changes.get(i).before(), LONGEST_WAS)),
                        "now",
                        record.quote(changes.get(i).after())))
            .toList());
    values.put("leaders", String.join(", ", choices(run)));
    return values;
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    return new NotesReader(run, new ReplyReader(run, call, text))
        .notes(NotesPart.writtenBy(run, call), changes(run, call));
  }

  /**
   * A finding on the first take is settled by the change that it led to, unless it blocks: that
   * takes whoever raised it.
   */
  @Override
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    List<String> met =
        ((Notes) reply)
            .refersTo().stream()
                .filter(
                    id ->
                        run.findings()
                            .find(id)
                            .filter(f -> f.open() && f.isOnChair() && !f.isObjection())
                            .isPresent())
                .toList();
    return Solutions.raising(run, call, List.of(), met);
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    PanelDeliberation deliberation = run.deliberation();
    if (run.isConcluded()
        || deliberation.answer().isEmpty()
        || !Stream.of(Steps.SYNTHESIS, Steps.SIGNOFF, this)
            .flatMap(step -> step.calls(run))
            .allMatch(run::isSettled)) {
      return List.of();
    }
    String closest = of(run).closest();
    if (deliberation.chosen().isEmpty() && choices(run).contains(closest)) {
      return List.of(new PanelEvent.Chosen(Instant.now(), closest, null));
    }
    // The chair has no say in this, since it decides which objections fold away.
    List<String> rejected =
        deliberation.lastRound().seats().stream()
            .filter(
                seat -> Steps.SIGNOFF.of(run, seat).filter(vote -> !vote.sameCourse()).isPresent())
            .toList();
    return List.of(
        new PanelEvent.Concluded(
            Instant.now(), rejected, rejected.containsAll(new VoteRules(run).bestScoring())));
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return Notes.NONE;
  }

  @Override
  protected boolean isMissed(PanelState run, CallKey lost) {
    return keys(run).anyMatch(lost::equals);
  }

  @Override
  public String noun() {
    return "commentary";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return NotesPart.of(call).noun;
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return NotesPart.writtenBy(run, call).stream()
        .map(part -> part.ifLost)
        .collect(joining(", and ", ", so ", ""));
  }

  @Override
  public int usualTokens(PanelState run) {
    return super.usualTokens(run) / NotesPart.called(run).size();
  }
}
