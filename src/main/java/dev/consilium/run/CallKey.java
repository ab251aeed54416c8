package dev.consilium.run;

/**
 * Names one call of a run. A retry has the same key and supersedes the earlier attempt.
 *
 * @param speaker a seat's letter, or {@link #CHAIR}
 * @param target the letter of the solution under review or vote; otherwise empty
 */
public record CallKey(int pass, int round, Step step, String speaker, String target, int part) {
  public static final String CHAIR = "chair";

  public boolean isChair() {
    return speaker.equals(CHAIR);
  }

  /**
   * Whether this call may have gone ahead without {@code other}, which can then no longer be made.
   */
  boolean buildsOn(CallKey other) {
    if (step.isAside() || (step.compareTo(Step.VOTE) > 0 && pass < other.pass)) {
      return false;
    }
    if (round != other.round) {
      return round > other.round;
    }
    return step == Step.META
        ? other.step == Step.ANALYSIS
        : step != Step.REVIEW && step.compareTo(other.step) > 0;
  }

  /** Whether this call would have read {@code lost}, or an answer to it. */
  boolean missed(CallKey lost) {
    String solution = step == Step.AMENDMENT ? speaker : target;
    boolean revises = step == Step.AMENDMENT || step == Step.VOTE;
    return switch (lost.step) {
      case ANALYSIS -> revises || step == Step.META;
      case META -> revises;
      case REVIEW -> revises && solution.equals(lost.target);
      case AMENDMENT -> step == Step.VOTE && solution.equals(lost.speaker);
      default -> false;
    };
  }
}
