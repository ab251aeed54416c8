package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.Map;
import java.util.stream.Stream;

/** A stronger rival: the single call, after it has checked and edited itself. */
final class SelfEdit extends Step {
  SelfEdit() {
    super("self_edit", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 1000);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Judge.rivals(run, this)
        .filter(call -> !run.lost().containsKey(Judge.rival(call, Steps.SINGLE)));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.of(Judge.rival(call, Steps.SINGLE));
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
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    return Map.of(
        "draft",
        run.reply(Judge.rival(call, Steps.SINGLE), Reply.Prose.class).orElseThrow().text());
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "self-edited call";
  }
}
