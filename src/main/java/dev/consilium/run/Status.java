package dev.consilium.run;

/** Where a run or a room stands. */
public enum Status {
  RUNNING,
  CONSENSUS,
  RESOLVED,
  FAILED,
  STOPPED,
  /** A room in which nobody is speaking. */
  RESTING;

  public boolean isAnswered() {
    return this == CONSENSUS || this == RESOLVED;
  }
}
