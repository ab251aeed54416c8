package dev.consilium.report;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import java.util.stream.Stream;

/** What came of one expert's review of one solution. */
public enum ReviewMark {
  WAITING,
  RUNNING,
  CLEAN,
  MINOR,
  MAJOR,
  BLOCKING,
  FAILED;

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
    return run.reply(review, Reply.Review.class)
        .map(done -> done.worst().map(worst -> valueOf(worst.name())).orElse(CLEAN))
        .orElse(failed ? FAILED : WAITING);
  }
}
