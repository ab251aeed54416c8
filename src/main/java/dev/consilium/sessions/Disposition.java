package dev.consilium.sessions;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What the user has recorded about a decision.
 *
 * @param note why; for an overridden one, also what was done instead
 * @param deciders their names, as typed
 * @param date when the status was set; null until it is
 * @param supersedes the id of an earlier run, or the name of an earlier record; otherwise empty
 * @param supersededBy the id of a later run; otherwise empty
 */
public record Disposition(
    DecisionStatus status,
    String note,
    String deciders,
    @Nullable LocalDate date,
    @Nullable LocalDate lookAgain,
    String supersedes,
    String supersededBy) {
  public static final Disposition NONE =
      new Disposition(DecisionStatus.PROPOSED, "", "", null, null, "", "");

  /** Whether the user has recorded anything. */
  public boolean isSet() {
    return !equals(NONE);
  }

  public boolean isDue(LocalDate today) {
    return lookAgain != null && !lookAgain.isAfter(today) && status != DecisionStatus.SUPERSEDED;
  }

  /** A new answer has not been accepted or overridden by anyone. */
  public Disposition forNewAnswer() {
    return status == DecisionStatus.SUPERSEDED
        ? this
        : new Disposition(DecisionStatus.PROPOSED, "", deciders, null, lookAgain, supersedes, "");
  }
}
