package dev.consilium.run;

import org.jspecify.annotations.Nullable;

/**
 * A tracked criticism of one solution.
 *
 * @param source the review, meta review or OBJECT vote that raised it
 * @param response the author's latest answer, if any
 */
public record Finding(
    int number,
    CallKey source,
    String target,
    Severity severity,
    String text,
    Reply.@Nullable Response response,
    boolean open) {
  public String id() {
    return "F" + number;
  }

  public String raisedBy() {
    return source.speaker();
  }

  public boolean isAccepted() {
    return response != null && response.agreed();
  }

  public boolean isObjection() {
    return open && severity == Severity.BLOCKING;
  }

  /** The chair does not vote, so its findings are settled by being accepted. */
  Finding answered(Reply.Response answer) {
    return new Finding(
        number,
        source,
        target,
        severity,
        text,
        answer,
        open && !(source.isChair() && answer.agreed()));
  }

  Finding settled() {
    return new Finding(number, source, target, severity, text, response, false);
  }
}
