package dev.consilium.panel.steps;

import dev.consilium.desktop.kit.Form;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Step;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The chair reads the solutions together, beside the peer reviews. */
final class Meta extends Step {

  Meta() {
    super("meta", Progress.Phase.REVIEW, Form.JSON, 500);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return run.deliberation().rounds().stream()
        .map(round -> run.key(round.number(), this, CallKey.CHAIR, ""));
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Solutions.all(run, call.round(), call.round() - 1);
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solutions",
        record.rotated(0).map(letter -> record.solution(letter, call.round() - 1)).toList(),
        "findings",
        record.findings(f -> f.open() && f.source().round() < call.round()));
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

  /** An author reads only the findings on its own solution. */
  @Override
  public int usualQuote() {
    return 100;
  }

  @Override
  public String noun() {
    return "meta review";
  }
}
