package dev.consilium.panel;

import dev.consilium.models.ModelRef;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One kind of call, with all that is particular to it. Its template is the resource of the same
 * name. The schedule, progress, estimates and retries all follow from what the steps say here.
 */
public abstract class Step {
  /** What the loss of a call does to the run. */
  public enum Need {
    /** There is no answer without it. */
    VITAL,
    /** The result is partial. */
    WANTED,
    /** Nothing: it stands beside the deliberation. */
    ASIDE
  }

  public enum ReplyForm {
    MARKDOWN,
    JSON
  }

  private final String name;
  private final Progress.Phase phase;
  private final ReplyForm form;
  private final int usualTokens;

  /** {@code usualTokens} is the usual length of a reply, before any reasoning. */
  protected Step(String name, Progress.Phase phase, ReplyForm form, int usualTokens) {
    this.name = name;
    this.phase = phase;
    this.form = form;
    this.usualTokens = usualTokens;
  }

  /** As it is stored, and as it stands in the prompt's task tag. */
  public final String name() {
    return name;
  }

  public final Progress.Phase phase() {
    return phase;
  }

  public final boolean isStructured() {
    return form == ReplyForm.JSON;
  }

  public int usualTokens(PanelState run) {
    return usualTokens;
  }

  public final boolean is(CallKey call) {
    return call.step().equals(name);
  }

  /** Its calls that the run is known to need, whether or not they have been made. */
  public abstract Stream<CallKey> calls(PanelState run);

  /** Those calls, and any that the run may yet turn out to need. Money is held back for these. */
  public Stream<CallKey> possibleCalls(PanelState run) {
    return calls(run);
  }

  /** The calls that it waits for and judges. If one of them is made again, so is this. */
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.empty();
  }

  /** Calls that it also waits for and reads, but need not be made again for. */
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Stream.empty();
  }

  /** False while it waits for a decision, and not only for calls. */
  public boolean isDue(PanelState run, CallKey call) {
    return true;
  }

  public Need need(CallKey call) {
    return Need.WANTED;
  }

  public ModelRef model(RunSpec spec, CallKey call) {
    return spec.model(call.speaker());
  }

  /**
   * Whether the user is waiting to read it, so that it goes before the calls that fall due with it.
   */
  public boolean goesFirst() {
    return false;
  }

  /** False for a step that only judges the record, and need not pay for them. */
  public boolean seesAttachments() {
    return true;
  }

  /** The properties of {@code reply.schema.json} that a structured reply has. */
  public List<String> fields(Material material) {
    return List.of("summary");
  }

  /** The same, for a step whose calls differ. */
  public List<String> fields(PanelState run, CallKey call) {
    return fields(run.spec().material());
  }

  /** What stands for {@code CHOICES} in those. */
  public List<String> choices(PanelState run) {
    return run.spec().seats().stream().map(Seat::letter).toList();
  }

  /** The name of the system prompt's template. */
  public String system() {
    return "system";
  }

  /** What its template quotes of the record, each text cut to {@code longestQuote} characters. */
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    return Map.of();
  }

  /** Turns the model's text into a reply, or throws a {@link ModelFailure} if it cannot be used. */
  public Reply read(PanelState run, CallKey call, String text) {
    return new Reply.Prose(text);
  }

  /** The call that a reply is stored as. If it is another, {@code call} is still due. */
  public CallKey storedAs(CallKey call, Reply reply) {
    return call;
  }

  /** The speaker's own looks into the repository that its prompt quotes. */
  public final List<Readings> looks(PanelState run, CallKey call) {
    return run.graph()
        .reads(run, call)
        .filter(read -> read.speaker().equals(call.speaker()))
        .map(run.replies()::get)
        .filter(Readings.class::isInstance)
        .map(Readings.class::cast)
        .toList();
  }

  /** How much of the code that the record cites it is shown, as a share of one look. */
  public double citedShare() {
    return 0;
  }

  /** What a reply that has just landed does to the findings. */
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    return Optional.empty();
  }

  /** What follows from a fact that the user has just added to a run that is going. */
  public Optional<PanelEvent> hearFact(PanelState run) {
    return Optional.empty();
  }

  /**
   * What its rules decide now. It is asked again until it has nothing to add, and must never
   * revisit a stored decision.
   */
  public List<PanelEvent> decide(PanelState run) {
    return List.of();
  }

  /** Why the run can never have an answer, if that is so. */
  public Optional<String> obstacle(PanelState run) {
    return Optional.empty();
  }

  /** A stand-in reply for an estimate, from a panel that agrees or never does. */
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Prose("");
  }

  /** The same, for a step whose calls differ. */
  public Reply sample(PanelState run, CallKey call, boolean agrees) {
    return sample(run, agrees);
  }

  /** How many tokens of its reply a later prompt usually quotes. */
  public int usualQuote(Material material) {
    return usualTokens;
  }

  /** Such as "meta review". */
  public String noun() {
    return name;
  }

  /** The words after "Backend's", such as "review of Database in round 2". */
  public String describe(RunSpec spec, CallKey call) {
    return noun() + inRound(call);
  }

  protected final String inRound(CallKey call) {
    return call.round() > 1 ? " in round " + call.round() : "";
  }

  /** The words after "was lost". */
  public String ifLost(PanelState run, CallKey call) {
    return "";
  }

  /** What an expert is doing while it makes this call, such as "Reviewing". */
  public String doing() {
    return "Writing";
  }

  /** Whether the present answer is the poorer for a lost call. Each pass writes its own answer. */
  protected boolean isMissed(PanelState run, CallKey lost) {
    return need(lost) != Need.ASIDE
        && (phase != Progress.Phase.ANSWER || lost.pass() == run.pass());
  }
}
