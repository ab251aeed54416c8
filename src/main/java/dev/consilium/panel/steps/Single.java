package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Steering;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.stream.Stream;

/** A rival to the panel: the chair's model alone, with the first take's instructions. */
final class Single extends Step {

  Single() {
    super("single", Progress.Phase.ANSWER, ReplyForm.MARKDOWN, 1000);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Stream.concat(
        run.steering().of(this).stream().map(Steering.Aside::call), Judge.rivals(run, this));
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
