package dev.consilium.run;

import dev.consilium.support.Words;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How a run came out, in words that code chooses and no model can soften. */
public final class Outcome {
  private static final Pattern OBJECTIONS = Pattern.compile("[\\d,]*\\d open objections?");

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

  /** The open objections that a {@link #headline} counts, such as "2 open objections"; or empty. */
  public static String objectionsIn(String headline) {
    return OBJECTIONS.matcher(headline).results().findFirst().map(MatchResult::group).orElse("");
  }
}
