package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sets the panel's answer against each rival, unlabelled and in both orders. The aside that asks
 * for this holds the answer as the judge is to see it, and is not itself a call.
 */
public final class Judge extends Step {
  /** One judgement between the panel's answer and the reply to {@code rival}. */
  public record Bout(CallKey call, CallKey rival, boolean panelFirst) {
    /** Empty if there was no judgement. */
    public Optional<Boolean> panelWon(PanelState run) {
      return run.reply(call, Reply.Judgement.class)
          .map(judged -> judged.prefersFirst() == panelFirst);
    }
  }

  Judge() {
    super("judge", Progress.Phase.ANSWER, ReplyForm.JSON, 150);
  }

  static CallKey rival(CallKey trial, Step step) {
    return new CallKey(trial.pass(), trial.round(), step.name(), CallKey.CHAIR, "", trial.part());
  }

  static Stream<CallKey> rivals(PanelState run, Step step) {
    return run.steering().of(Steps.JUDGE).stream().map(trial -> rival(trial.call(), step));
  }

  public List<Bout> bouts(PanelState run) {
    return Stream.of(Steps.SINGLE, Steps.SELF_EDIT)
        .flatMap(step -> rivals(run, step))
        .flatMap(
            rival ->
                Stream.of(true, false)
                    .map(
                        panelFirst ->
                            new Bout(
                                new CallKey(
                                    rival.pass(),
                                    rival.round(),
                                    name(),
                                    CallKey.CHAIR,
                                    rival.step() + (panelFirst ? " second" : " first"),
                                    rival.part()),
                                rival,
                                panelFirst)))
        .toList();
  }

  private Bout bout(PanelState run, CallKey call) {
    return bouts(run).stream().filter(bout -> bout.call().equals(call)).findFirst().orElseThrow();
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return bouts(run).stream().filter(bout -> run.isFinished(bout.rival())).map(Bout::call);
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Stream.concat(Stream.of(bout(run, call).rival()), Steps.SYNTHESIS.calls(run));
  }

  @Override
  public Need need(CallKey call) {
    return Need.ASIDE;
  }

  @Override
  public String system() {
    return Steps.SINGLE.system();
  }

  @Override
  public boolean seesAttachments() {
    return false;
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("summary", "choice");
  }

  @Override
  public List<String> choices(PanelState run) {
    return List.of("X", "Y");
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    Bout bout = bout(run, call);
    String ours = run.steering().asides().get(call.part() - 1).question();
    String theirs = run.reply(bout.rival(), Reply.Prose.class).orElseThrow().text();
    return Map.of(
        "first", bout.panelFirst() ? ours : theirs, "second", bout.panelFirst() ? theirs : ours);
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    ReplyReader reply = new ReplyReader(run, call, text);
    int choice = choices(run).indexOf(ReplyReader.letter(reply.field("choice")));
    reply.require(choice >= 0, "choice");
    return new Reply.Judgement(choice == 0, reply.optionalText("summary"));
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Judgement(true, "");
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "blind judgement";
  }
}
