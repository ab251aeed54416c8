package dev.consilium.panel.steps;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Severity;
import dev.consilium.run.CallKey;
import java.util.stream.Stream;

/**
 * What the experts say of each other's solutions seldom changes the answer, so the first edit is
 * written beside all that, once the first take is reviewed. It is written anew if they bring news.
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
    return Stream.concat(
        Stream.of(Steps.DRAFT, Steps.FRAME, Steps.ANALYSIS, Steps.CHALLENGE)
            .flatMap(step -> step.calls(run)),
        needsAllReviews(run)
            ? Stream.of(Steps.REVIEW, Steps.META).flatMap(step -> step.calls(run))
            : Solutions.firstTakeReviews(run));
  }

  /**
   * The writer cannot check what an expert read in a repository, and with no first take it has only
   * the solutions to write from.
   */
  private static boolean needsAllReviews(PanelState run) {
    return run.spec().material().repository().isPresent()
        || run.lost().containsKey(Solutions.FIRST_TAKE);
  }

  /**
   * Whether the edit that {@code call} writes, signs off or annotates goes without the findings on
   * the solutions.
   */
  static boolean skipsReviews(PanelState run, CallKey call) {
    return call.part() == 1 && applies(run) && !needsAllReviews(run);
  }

  /**
   * The blocking findings on solutions that {@code signoff} looks for in the answer, since the
   * writer may have copied their faults: its own, and the chair's.
   */
  static Stream<Finding> toRecheck(PanelState run, CallKey signoff) {
    return run.findings().all().stream()
        .filter(_ -> skipsReviews(run, signoff))
        .filter(EarlyEdit::blocksASolution)
        .filter(
            finding ->
                finding.raisedBy().equals(signoff.speaker())
                    || finding.raisedBy().equals(CallKey.CHAIR));
  }

  private static boolean blocksASolution(Finding finding) {
    return finding.severity() == Severity.BLOCKING && !finding.isOnChair();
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
            .filter(EarlyEdit::blocksASolution)
            .anyMatch(finding -> finding.open() || !finding.isAccepted());
  }
}
