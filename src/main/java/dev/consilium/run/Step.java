package dev.consilium.run;

/** The kinds of call that a panel makes, in order. */
public enum Step {
  ANALYSIS,
  REVIEW,
  META,
  AMENDMENT,
  VOTE,
  RESOLUTION,
  SYNTHESIS,
  /** The user's question to one expert, afterwards. */
  QUESTION,
  /** The same problem put to one plain call, for comparison. */
  SINGLE;

  /** Whether the reply is JSON rather than Markdown. */
  public boolean isStructured() {
    return this != ANALYSIS && compareTo(SYNTHESIS) < 0;
  }

  /** Whether it stands beside the deliberation, and changes nothing in it. */
  public boolean isAside() {
    return compareTo(SYNTHESIS) > 0;
  }
}
