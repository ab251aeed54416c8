package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Steering;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.stream.Stream;

/** The same problem put to one plain call, for comparison. */
final class Single extends Step {

  Single() {
    super("single", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 1000);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.steering().of(this).stream().map(Steering.Aside::call);
  }

  @Override
  public Need need(CallKey call) {
    return Need.ASIDE;
  }

  /** The comparison is fair only without the panel's own instructions. */
  @Override
  public String system() {
    return "plain-system";
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "single call";
  }
}
