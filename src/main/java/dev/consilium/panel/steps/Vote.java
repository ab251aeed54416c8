package dev.consilium.panel.steps;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.run.RunSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Each expert judges each other solution as amended, and says which of its own findings are
 * settled.
 */
final class Vote extends Judging {

  Vote() {
    super(Ballot.STEP, Progress.Phase.VOTE, 150);
  }

  @Override
  public Stream<CallKey> calls(PanelState run) {
    return Solutions.eachOnEachOther(run, this);
  }

  @Override
  public Stream<CallKey> inputs(PanelState run, CallKey call) {
    return Stream.concat(
        Solutions.asOf(run, call.target(), call.round()),
        Stream.of(run.key(call.round(), Steps.REVIEW, call.speaker(), call.target())));
  }

  /** A voter says whether the course is its own, so it reads its own position too. */
  @Override
  public Stream<CallKey> background(PanelState run, CallKey call) {
    return Solutions.asOf(run, call.speaker(), call.round());
  }

  @Override
  public boolean seesAttachments() {
    return false;
  }

  @Override
  public double citedShare() {
    return 0.3;
  }

  @Override
  public Map<String, Object> values(PanelState run, CallKey call, int longestQuote) {
    PromptContext record = new PromptContext(run, call, longestQuote);
    return Map.of(
        "solution",
        record.solution(call.target(), call.round()),
        "position",
        record.position(call.speaker()),
        "material",
        !run.spec().material().attachments().isEmpty()
            || run.spec().material().repository().isPresent(),
        "findings",
        record.findingsAsRaised(f -> f.isFor(call)));
  }

  @Override
  public List<PanelEvent> decide(PanelState run) {
    return new VoteRules(run).next();
  }

  @Override
  public String describe(RunSpec spec, CallKey call) {
    return "vote on " + spec.label(call.target()) + inRound(call);
  }

  @Override
  public String ifLost(PanelState run, CallKey call) {
    return ", and counts as an abstention";
  }

  @Override
  public String doing() {
    return "Voting";
  }
}
