package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelDeliberation;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.AnswerText;
import dev.consilium.report.OutcomeText;
import dev.consilium.report.Points;
import dev.consilium.report.ReviewText;
import dev.consilium.report.TrackedChange;
import dev.consilium.repository.Codebase;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;

/** What stands over the text: the decision, or else how far the text can be trusted. */
record Banner(Tone tone, String headline, String detail) {
  /** None is green: that would read as "go ahead" over an answer that says not to. */
  enum Tone {
    READING,
    UNREVIEWED,
    READY,
    DECIDED,
    DIVIDED
  }

  static Banner ofAnswer(PanelState run) {
    if (!run.status().isAnswered()) {
      return new Banner(
          Tone.DIVIDED, Messages.get("answer.unsigned"), Messages.get("answer.unsignedDetail"));
    }
    boolean agreed =
        run.deliberation().hasConsensus()
            && !run.deliberation().positionsDiffer()
            && !run.deliberation().isAgainstVotes()
            && Points.standing(run).isEmpty()
            && !run.isPartial();
    String number =
        run.laterPasses().isEmpty() ? "" : " · " + Messages.get("answer.number", run.pass());
    return new Banner(
        agreed ? Tone.DECIDED : Tone.DIVIDED,
        Words.line(run.citations().shown(AnswerText.headline(run))),
        (AnswerText.decision(run).isPresent()
                ? OutcomeText.summary(run)
                : OutcomeText.approval(run))
            + number);
  }

  /** As {@link #ofAnswer}, and says so if the last pass left the text as it was. */
  static Banner ofLatestAnswer(PanelState run) {
    Banner usual = ofAnswer(run);
    return isUnchanged(run)
        ? new Banner(
            usual.tone, usual.headline, Messages.get("answer.unchanged") + " · " + usual.detail)
        : usual;
  }

  private static boolean isUnchanged(PanelState run) {
    return !run.laterPasses().isEmpty()
        && run.deliberation()
            .answer()
            .filter(run.laterPasses().getLast().earlierAnswer()::equals)
            .isPresent();
  }

  /** Over an older text that the reader has not left. */
  static Banner ofOutdated(boolean isAnAnswer) {
    return new Banner(
        Tone.UNREVIEWED,
        isAnAnswer ? Messages.get("answer.outdated") : Messages.get("take.outdated"),
        Messages.get("take.outdatedDetail"));
  }

  /** Offers the answer to someone who is reading an older text. */
  static Banner ofWaitingAnswer(PanelState run, boolean followsAnAnswer) {
    String detail =
        isUnchanged(run) ? Messages.get("answer.unchanged") : Messages.get("ready.earlier");
    if (!followsAnAnswer) {
      int changes = TrackedChange.of(run).size();
      detail =
          !new ReviewText(run).wasEdited()
              ? Messages.get("ready.unreviewed")
              : changes == 0
                  ? Messages.get("changes.none")
                  : Messages.get("ready.changes", Words.count(changes, "change"));
    }
    return new Banner(
        Tone.READY,
        !run.isFinal()
            ? Messages.get("ready.unsigned")
            : followsAnAnswer ? Messages.get("ready.newer") : Messages.get("ready.reviewed"),
        detail);
  }

  static Banner ofEarlierAnswer(RunSnapshot snapshot) {
    String why = snapshot.run().laterPasses().getLast().why();
    return new Banner(
        Tone.UNREVIEWED,
        snapshot.isRunning() ? Messages.get("answer.revising") : Messages.get("answer.earlier"),
        Messages.get("answer.earlierDetail", why));
  }

  static Banner ofResearch(RunSnapshot snapshot) {
    String name = snapshot.run().spec().material().repository().map(Codebase::name).orElse("");
    return new Banner(
        Tone.READING,
        Messages.get("research.headline", name),
        snapshot.isThinking(Solutions.FIRST_TAKE)
            ? Messages.get("take.thinkingFirst")
            : snapshot.isActive(Solutions.FIRST_TAKE)
                ? Messages.get("take.writing")
                : Messages.get("research.detail"));
  }

  static Banner ofFirstTake(RunSnapshot snapshot, boolean hasText) {
    PanelState run = snapshot.run();
    if (run.deliberation().firstTake().isEmpty() && !snapshot.awaitsFirstTake()) {
      return new Banner(
          Tone.UNREVIEWED,
          hasText ? Messages.get("take.unfinished") : Messages.get("take.none"),
          snapshot.isRunning() ? Messages.get("take.lost") : Messages.get("take.stopped"));
    }
    long open = run.findings().on(CallKey.CHAIR).stream().filter(Finding::open).count();
    String findings = Words.count(open, "finding");
    boolean isCriticised = open > 0;
    if (!snapshot.isRunning()) {
      return new Banner(
          Tone.UNREVIEWED,
          Messages.get("take.unreviewed"),
          isCriticised ? Messages.get("take.against", findings) : Messages.get("take.stopped"));
    }
    return new Banner(
        Tone.UNREVIEWED,
        Messages.get("take.headline"),
        work(snapshot, isCriticised ? findings : ""));
  }

  private static String work(RunSnapshot snapshot, String findings) {
    PanelDeliberation deliberation = snapshot.run().deliberation();
    if (snapshot
        .active()
        .filter(call -> Steps.DRAFT.is(call) || Steps.SYNTHESIS.is(call))
        .anyMatch(snapshot::isThinking)) {
      return Messages.get("take.thinking");
    }
    if (snapshot.active().anyMatch(Steps.SYNTHESIS::is)) {
      return Messages.get("take.editing");
    }
    if (deliberation.answer().isPresent()) {
      return Messages.get("take.signing");
    }
    return findings.isEmpty()
        ? Messages.get("take.checking")
        : Messages.get("take.found", findings);
  }
}
