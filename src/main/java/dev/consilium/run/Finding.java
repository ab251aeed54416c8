package dev.consilium.run;

import org.jspecify.annotations.Nullable;

/**
 * A tracked criticism of one solution.
 *
 * @param source the review, meta review or OBJECT vote that raised it
 * @param response the author's latest answer, if any
 * @param dismissal the user's reason for closing it; otherwise empty
 */
public record Finding(
    int number,
    CallKey source,
    String target,
    Severity severity,
    String text,
    Reply.@Nullable Response response,
    boolean open,
    String dismissal) {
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
        open && !(source.isChair() && answer.agreed()),
        dismissal);
  }

  Finding settled() {
    return closed("");
  }

  Finding closed(String reason) {
    return new Finding(number, source, target, severity, text, response, false, reason);
  }
}
