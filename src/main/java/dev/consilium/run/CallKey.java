package dev.consilium.run;

/**
 * Names one call of a run. A retry has the same key and supersedes the earlier attempt.
 *
 * @param step such as {@code analysis}, {@code vote} or {@code synthesis}
 * @param speaker a seat's letter, or {@link #CHAIR}
 * @param target the letter of the solution under review or vote, or {@link #CHAIR} for the chair's
 *     text; otherwise empty
 */
public record CallKey(int pass, int round, String step, String speaker, String target, int part) {
  public static final String CHAIR = "chair";

  public boolean isChair() {
    return speaker.equals(CHAIR);
  }
}
