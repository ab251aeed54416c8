package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of one expert's review of one solution. A severity is that of its worst finding that
 * is still open.
 */
public enum ReviewMark {
  WAITING,
  RUNNING,
  CLEAN,
  /** It had findings, and none is open. */
  SETTLED,
  MINOR,
  MAJOR,
  BLOCKING,
  FAILED;

  public boolean isOpen() {
    return this == MINOR || this == MAJOR || this == BLOCKING;
  }

  /** Whether the review has been written. */
  public boolean isIn() {
    return this == CLEAN || this == SETTLED || isOpen();
  }

  /** A solution that kept its votes also keeps the reviews that led to them. */
  public static CallKey call(PanelState run, Round round, String reviewer, String solution) {
    int number =
        round
            .ballot(reviewer, solution)
            .map(ballot -> ballot.call().round())
            .orElse(round.number());
    return run.key(number, Steps.REVIEW, reviewer, solution);
  }

  public static ReviewMark of(PanelState run, Round round, CallKey review) {
    boolean failed =
        run.lost().containsKey(review)
            || Stream.of(review.speaker(), review.target())
                .anyMatch(party -> !party.equals(CallKey.CHAIR) && !round.seats().contains(party));
    if (run.reply(review, Reply.Review.class).isEmpty()) {
      return failed ? FAILED : WAITING;
    }
    List<Finding> findings = run.findings().from(review);
    return findings.stream()
        .filter(finding -> Points.isOpen(run, finding))
        .map(Finding::severity)
        .max(Comparator.naturalOrder())
        .map(worst -> valueOf(worst.name()))
        .orElse(findings.isEmpty() ? CLEAN : SETTLED);
  }
}
