package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Steering;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.Map;
import java.util.stream.Stream;

/** The user's question to one expert, afterwards. */
final class Question extends Step {

  Question() {
    super("question", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 300);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.steering().of(this).stream().map(Steering.Aside::call);
  }

  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Stream.concat(
        Solutions.asOf(run, call.speaker(), call.round()), Steps.SYNTHESIS.calls(run));
  }

  @Override
  public double citedShare() {
    return 0.3;
  }

  @Override
  public Need need(CallKey call) {
    return Need.ASIDE;
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solution",
        record.solution(call.speaker(), call.round()),
        "findings",
        record.findings(
            f ->
                f.open()
                    && (f.target().equals(call.speaker()) || f.raisedBy().equals(call.speaker()))),
        "answer",
        record.quote(run.deliberation().answer().orElse("")),
        "question",
        run.steering().asides().get(call.part() - 1).question());
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "reply to you";
  }

  @Override
  public String doing() {
    return "Replying";
  }
}
