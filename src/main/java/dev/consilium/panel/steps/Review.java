package dev.consilium.panel.steps;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import java.util.Map;
import java.util.stream.Stream;

/** Each expert looks for defects in each other solution. */
final class Review extends Reviewing {

  Review() {
    super("review", 400);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Solutions.eachOnEachOther(run, this);
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    // The last round's votes settle findings, and decide whether the solution is reviewed again at
    // all.
    Stream<CallKey> votes =
        call.round() == 1
            ? Stream.empty()
            : run.deliberation().round(call.round() - 1).on(call.target()).stream()
                .map(Ballot::call);
    return Stream.concat(Solutions.asOf(run, call.target(), call.round() - 1), votes);
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solution",
        record.solution(call.target(), call.round() - 1),
        "findings",
        record.findings(f -> f.isFor(call)));
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "review of " + spec.label(call.target()) + inRound(call);
  }

  @Override
  public String doing() {
    return "Reviewing";
  }
}
