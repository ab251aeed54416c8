package dev.consilium.panel;

import dev.consilium.run.CallKey;
import org.jspecify.annotations.Nullable;

/**
 * One expert's say on one solution in one round.
 *
 * @param call the vote's call; from an earlier round if the solution kept its votes
 * @param vote null while pending, and for an abstention
 * @param tenths what the vote was counted as
 */
public record Ballot(CallKey call, Reply.@Nullable Vote vote, boolean abstained, int tenths) {
  /** The step whose calls are ballots. */
  public static final String STEP = "vote";

  static Ballot pending(CallKey call) {
    return new Ballot(call, null, false, 0);
  }

  public String voter() {
    return call.speaker();
  }

  public String solution() {
    return call.target();
  }

  public boolean isPending() {
    return vote == null && !abstained;
  }

  public boolean is(Verdict verdict) {
    return vote != null && vote.verdict() == verdict;
  }
}
