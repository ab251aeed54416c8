package dev.consilium.run;

/** The kinds of call that a panel makes, in order. */
public enum Step {
  ANALYSIS,
  REVIEW,
  META,
  AMENDMENT,
  VOTE,
  RESOLUTION,
  SYNTHESIS;

  /** Whether the reply is JSON rather than Markdown. */
  public boolean isStructured() {
    return this != ANALYSIS && this != SYNTHESIS;
  }
}
