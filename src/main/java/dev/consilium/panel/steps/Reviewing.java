package dev.consilium.panel.steps;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import dev.consilium.run.Progress;
import java.util.List;
import java.util.Optional;

/** A step whose reply is a list of findings. */
abstract class Reviewing extends Step {
  Reviewing(String name, int usualTokens) {
    super(name, Progress.Phase.REVIEW, ReplyForm.JSON, usualTokens);
  }

  @Override
  public double citedShare() {
    return 0.3;
  }

  @Override
  public List<String> fields(Material material) {
    return List.of("summary", "findings");
  }

  @Override
  public Reply read(PanelState run, CallKey call, String text) {
    return new ReplyReader(run, call, text).review();
  }

  @Override
  public Optional<PanelEvent.FindingsChanged> judge(PanelState run, CallKey call, Reply reply) {
    return Solutions.raising(run, call, ((Reply.Review) reply).findings(), List.of());
  }

  @Override
  public Reply sample(PanelState run, boolean agrees) {
    return new Reply.Review("", List.of());
  }
}
