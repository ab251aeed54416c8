package dev.consilium.panel;

import dev.consilium.run.CallKey;
import org.jspecify.annotations.Nullable;

/**
 * A tracked criticism of one solution, or of the chair's text.
 *
 * @param source the review, meta review, vote or sign-off that raised it
 * @param target a solution's letter, or {@link CallKey#CHAIR} for the first take and the answer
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

  public boolean isOnChair() {
    return target.equals(CallKey.CHAIR);
  }

  public boolean isAccepted() {
    return response != null && response.agreed();
  }

  public boolean isObjection() {
    return open && severity == Severity.BLOCKING;
  }

  Finding answered(Reply.Response answer) {
    return new Finding(number, source, target, severity, text, answer, open, dismissal);
  }

  Finding closed(String reason) {
    return new Finding(number, source, target, severity, text, response, false, reason);
  }

  /**
   * Whether {@code call} may answer it: its author may, and whoever raised it when judging that
   * solution.
   */
  public boolean isFor(CallKey call) {
    return open
        && (call.target().isEmpty()
            ? target.equals(call.speaker())
            : raisedBy().equals(call.speaker()) && target.equals(call.target()));
  }
}
