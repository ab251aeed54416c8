package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
import dev.consilium.run.Material;
import java.util.Map;
import java.util.stream.Stream;

/** The chair reads the solutions together, beside the peer reviews. */
final class Meta extends Reviewing {

  Meta() {
    super("meta", 500);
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
        "said",
        record.said(),
        "solutions",
        record.rotated(0).map(letter -> record.solution(letter, call.round() - 1)).toList(),
        "findings",
        record.findings(f -> f.open() && !f.isOnChair() && f.source().round() < call.round()));
  }

  /** An author reads only the findings on its own solution. */
  @Override
  public int usualQuote(Material material) {
    return 100;
  }

  @Override
  public String noun() {
    return "meta review";
  }
}
