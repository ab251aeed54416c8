package dev.consilium.run;

import dev.consilium.support.Words;
import org.apache.commons.lang3.StringUtils;

/** How a run came out, in words that code chooses and no model can soften. */
public final class Outcome {
  private Outcome() {}

  /** Such as "Consensus, with 1 open objection". */
  public static String headline(RunState run) {
    if (run.status() == Status.FAILED || run.status() == Status.STOPPED) {
      return StringUtils.capitalize(Words.lower(run.status()));
    }
    if (!run.status().isAnswered()) {
      return "In progress";
    }
    Deliberation deliberation = run.deliberation();
    String decision =
        !deliberation.hasConsensus()
            ? "No consensus: resolved by the chair"
            : deliberation.positionsDiffer() ? "Approved, but positions differ" : "Consensus";
    int objections = run.openObjections();
    return decision
        + (objections == 0 ? "" : ", with " + Words.count(objections, "open objection"))
        + (run.isPartial() ? " (partial)" : "");
  }
}
