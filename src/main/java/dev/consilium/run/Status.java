package dev.consilium.run;

/** Where a run stands. */
public enum Status {
  RUNNING,
  CONSENSUS,
  RESOLVED,
  FAILED,
  STOPPED;

  public boolean isAnswered() {
    return this == CONSENSUS || this == RESOLVED;
  }
}
