package dev.consilium.run;

import java.util.List;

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
  public static CallKey call(RunState run, Round round, String reviewer, String solution) {
    int number =
        round
            .ballot(reviewer, solution)
            .map(ballot -> ballot.call().round())
            .orElse(round.number());
    return run.key(number, Step.REVIEW, reviewer, solution);
  }

  public static ReviewMark of(RunState run, Round round, CallKey review) {
    boolean failed =
        run.lost().containsKey(review)
            || !round.seats().containsAll(List.of(review.speaker(), review.target()));
    return run.reply(review, Reply.Review.class)
        .map(done -> done.worst().map(worst -> valueOf(worst.name())).orElse(CLEAN))
        .orElse(failed ? FAILED : WAITING);
  }
}
