package dev.consilium.panel.steps;

import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.run.CallKey;
import java.util.stream.Stream;

/**
 * Authors accept nearly every finding and voters nearly every amendment, so the first edit is
 * written beside them, from the findings themselves. It is written anew if they bring news.
 */
final class EarlyEdit {
  private EarlyEdit() {}

  /**
   * A later round or pass exists because something was contested, and a merge can hang on the
   * ratings.
   */
  static boolean applies(PanelState run) {
    return run.pass() == 1
        && run.deliberation().lastRound().number() == 1
        && run.spec().material().change().isEmpty()
        && Frame.agenda(run).brisk();
  }

  static Stream<CallKey> reads(PanelState run) {
    return Stream.of(
            Steps.DRAFT, Steps.FRAME, Steps.ANALYSIS, Steps.REVIEW, Steps.META, Steps.CHALLENGE)
        .flatMap(step -> step.calls(run));
  }

  /** Once the voting is over: whether a reply that it did not read objects or changes course. */
  static boolean isOutdated(PanelState run) {
    return !run.deliberation().hasConsensus()
        || !run.findings().dismissed().isEmpty()
        || Steps.AMENDMENT
            .calls(run)
            .flatMap(call -> run.reply(call, Reply.Amendment.class).stream())
            .anyMatch(Reply.Amendment::turns)
        || run.findings().all().stream()
            .filter(finding -> finding.severity() == Severity.BLOCKING && !finding.isOnChair())
            .anyMatch(finding -> finding.open() || !finding.isAccepted());
  }
}
