package dev.consilium.desktop.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Score;
import dev.consilium.panel.Step;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.CallText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Progress;
import dev.consilium.support.Controls;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What one expert's panel says. */
record ExpertText(RunSnapshot snapshot, String seat) {
  enum Page {
    ANALYSIS(Progress.Phase.ANALYSE),
    REVIEWS(Progress.Phase.REVIEW),
    CHANGES(Progress.Phase.REVISE),
    VOTES(Progress.Phase.VOTE);

    private final Progress.Phase phase;

    Page(Progress.Phase phase) {
      this.phase = phase;
    }
  }

  enum Mood {
    IDLE,
    BUSY,
    TROUBLED
  }

  /**
   * The page on which a call appears: the seat's own writing, or what others say of its solution.
   */
  private Optional<Page> pageOf(CallKey call) {
    if (Steps.RESEARCH.is(call)) {
      // The turns before the analysis are told together, above it.
      return Optional.of(Page.REVIEWS)
          .filter(_ -> call.speaker().equals(seat) && !call.target().isEmpty());
    }
    boolean concerns =
        call.isChair()
            ? snapshot.run().findings().from(call).stream().anyMatch(f -> f.target().equals(seat))
            : (isOnASolution(call) ? call.target() : call.speaker()).equals(seat);
    Progress.Phase phase =
        Steps.SIGNOFF.is(call) ? Progress.Phase.VOTE : snapshot.run().step(call).phase();
    return Arrays.stream(Page.values()).filter(page -> concerns && page.phase == phase).findFirst();
  }

  private static boolean isOnASolution(CallKey call) {
    return !call.target().isEmpty() && !call.target().equals(CallKey.CHAIR);
  }

  /** The page that is being written, if any. */
  Optional<Page> livePage() {
    return snapshot
        .active()
        .flatMap(call -> pageOf(call).filter(_ -> !snapshot.draft(call).isEmpty()).stream())
        .findFirst();
  }

  private Stream<CallKey> on(Page page, Stream<CallKey> calls) {
    return calls.filter(call -> pageOf(call).orElse(null) == page);
  }

  /** The page's ended calls, in the order in which they landed. */
  List<CallKey> settled(Page page) {
    PanelState run = snapshot.run();
    return on(page, Stream.concat(run.replies().keySet().stream(), run.lost().keySet().stream()))
        .toList();
  }

  /** Whether its analysis has begun to appear. */
  boolean hasAnalysis() {
    CallKey analysis = Solutions.analysisKey(seat);
    return snapshot.run().replies().containsKey(analysis) || !snapshot.draft(analysis).isEmpty();
  }

  /** What it read before its analysis, in full or as one line. Empty if the panel reads nothing. */
  String research(boolean inFull) {
    ResearchText research = new ResearchText(snapshot);
    return !research.hasLooks() ? "" : inFull ? research.of(seat) : research.folded(seat);
  }

  String of(CallKey settled) {
    if (Steps.RESEARCH.is(settled)) {
      return Markdown.join(heading(settled), new ResearchText(snapshot).ofLook(settled));
    }
    CallText text = new CallText(snapshot.run());
    boolean isReview = snapshot.run().replies().get(settled) instanceof Reply.Review;
    return Markdown.join(
        heading(settled),
        isReview && !settled.speaker().equals(seat)
            ? text.received(settled, seat)
            : text.of(settled));
  }

  /** One call in flight; showing more would make the page jump as each of them grows. */
  String draft(Page page) {
    return on(page, snapshot.active())
        .filter(call -> !snapshot.draft(call).isEmpty())
        .findFirst()
        .map(call -> Markdown.join(heading(call), snapshot.draft(call)))
        .orElse("");
  }

  private String heading(CallKey call) {
    String round = Messages.get("panel.round", call.round());
    boolean numbered = call.round() > 1;
    if (Steps.ANALYSIS.is(call) || Steps.AMENDMENT.is(call)) {
      return numbered ? "### " + round : "";
    }
    if (call.speaker().equals(seat)) {
      return "### " + Markdown.inline(ownTitle(call));
    }
    return "### "
        + Messages.get("panel.from", new CallText(snapshot.run()).label(call.speaker()))
        + (numbered ? " · " + round : "");
  }

  private String ownTitle(CallKey call) {
    PanelState run = snapshot.run();
    return Steps.CHALLENGE.cases(run).stream()
        .filter(each -> each.call().equals(call) && !each.option().isEmpty())
        .findFirst()
        .map(each -> Messages.get("panel.case", each.option()))
        .orElseGet(() -> Messages.get("panel.own", run.step(call).describe(run.spec(), call)));
  }

  Mood mood() {
    if (retryNotice().isPresent()
        || snapshot.run().lost().keySet().stream().anyMatch(c -> c.speaker().equals(seat))) {
      return Mood.TROUBLED;
    }
    return own().findAny().isPresent() ? Mood.BUSY : Mood.IDLE;
  }

  /** Where it stands now, from the first words of its analysis on. */
  String position() {
    PanelState run = snapshot.run();
    return Words.line(
        run.citations()
            .shown(
                Solutions.lastPosition(run, seat)
                    .orElseGet(
                        () -> Solutions.opening(snapshot.opening(Solutions.analysisKey(seat))))));
  }

  /** What the expert is doing, or how its solution fared. */
  String status() {
    PanelState run = snapshot.run();
    if (run.lost().containsKey(Solutions.analysisKey(seat))) {
      return Messages.get("panel.dropped");
    }
    Score score = run.deliberation().lastRound().score(seat);
    boolean chosen = run.deliberation().chosen().filter(seat::equals).isPresent();
    return retryNotice()
        .or(
            () ->
                own()
                    .filter(snapshot::isThinking)
                    .findAny()
                    .map(_ -> Messages.get("panel.thinking")))
        .or(() -> own().map(run::step).min(comparing(Step::phase)).map(Step::doing))
        .orElseGet(
            () -> {
              if (run.deliberation().isDecided()) {
                return chosen ? Messages.get("panel.chosen", score.percent()) : score.percent();
              }
              return snapshot.isRunning()
                  ? Messages.get("panel.waiting")
                  : Messages.get("panel.stopped");
            });
  }

  private Stream<CallKey> own() {
    return snapshot.active().filter(call -> call.speaker().equals(seat));
  }

  /** Why it is waiting to retry, or why it lost a call. */
  String trouble() {
    Stream<String> waiting =
        own().map(call -> requireNonNull(snapshot.activity().get(call)).trouble());
    Stream<String> lost =
        snapshot.run().lost().entrySet().stream()
            .filter(loss -> loss.getKey().speaker().equals(seat))
            .map(Map.Entry::getValue);
    return Stream.concat(waiting, lost)
        .filter(why -> !why.isEmpty())
        .findFirst()
        .map(Controls::removed)
        .orElse("");
  }

  /** What stands on a page that has no text. */
  String placeholder() {
    if (own().anyMatch(snapshot::isThinking)) {
      return Messages.get("panel.thinkingFirst");
    }
    return snapshot.isRunning() ? Messages.get("panel.nothingYet") : Messages.get("panel.nothing");
  }

  private Optional<String> retryNotice() {
    return own()
        .flatMap(call -> requireNonNull(snapshot.activity().get(call)).retryNotice().stream())
        .findFirst()
        .map(StringUtils::capitalize);
  }
}
