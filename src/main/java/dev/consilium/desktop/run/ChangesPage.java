package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.markdown.MarkdownView;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Pass;
import dev.consilium.panel.Revision;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.CallText;
import dev.consilium.report.DecisionText;
import dev.consilium.report.ReviewText;
import dev.consilium.report.TrackedChange;
import dev.consilium.run.CallKey;
import dev.consilium.support.Markdown;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What review changed: the first take with its changes tracked, and the reason under each. */
record ChangesPage(PanelState run, Folds folds) {
  /** Less unchanged text than this is quicker read than unfolded. */
  private static final int LONGEST_CONTEXT = 260;

  private static final int LONGEST_OPENING = 52;
  private static final String SMALL = "md-small";

  static boolean isOffered(PanelState run) {
    return new ReviewText(run).wasEdited() || latestPass(run).isPresent();
  }

  private static Optional<Pass> latestPass(PanelState run) {
    return run.laterPasses().reversed().stream()
        .filter(pass -> !pass.earlierAnswer().isEmpty())
        .findFirst();
  }

  /** After a later pass, what that changed comes first. */
  List<Piece> pieces() {
    List<Piece> page = new ArrayList<>();
    latestPass(run).ifPresent(pass -> page.addAll(since(pass)));
    if (new ReviewText(run).wasEdited()) {
      List<TrackedChange> blocks = TrackedChange.blocks(run);
      long count = blocks.stream().filter(block -> block.piece().isChange()).count();
      page.add(
          new Piece.Prose(
              count == 0
                  ? Markdown.join(
                      "## " + Messages.get("changes.none"),
                      Messages.get("changes.noneDetail", Words.count(reviews(), "expert")))
                  : "## " + Messages.get("changes.count", Words.count(count, "change"))));
      page.addAll(tracked("take", blocks, true));
    }
    return page;
  }

  private long reviews() {
    return Solutions.firstTakeReviews(run).filter(run::isFinished).count();
  }

  private List<Piece> since(Pass pass) {
    List<TrackedChange> blocks =
        Revision.of(pass.earlierAnswer(), run.deliberation().answer().orElse("")).stream()
            .map(piece -> new TrackedChange(piece, "", List.of(), List.of()))
            .toList();
    List<Piece> page = new ArrayList<>();
    page.add(
        new Piece.Prose(
            Markdown.join(
                "## " + Messages.get("changes.pass", pass.number() - 1),
                Markdown.inline(Messages.get("changes.why", pass.why(), pass.earlierOutcome())))));
    if (blocks.stream().anyMatch(block -> block.piece().isChange())) {
      page.addAll(tracked("pass", blocks, false));
    } else {
      page.add(new Piece.Prose(Messages.get("changes.same")));
    }
    folds
        .of(
            "earlier",
            Messages.get("changes.earlier"),
            List.of(new Piece.Prose(new DecisionText(run).earlierAnswers())))
        .forEach(page::add);
    return page;
  }

  private List<Piece> tracked(String id, List<TrackedChange> blocks, boolean hasReasons) {
    CallText text = new CallText(run);
    List<Piece> page = new ArrayList<>();
    for (int start = 0, end; start < blocks.size(); start = end) {
      TrackedChange first = blocks.get(start);
      end =
          start
              + (int)
                  blocks.stream().skip(start).takeWhile(next -> goTogether(first, next)).count();
      List<Revision.Piece> stretch =
          blocks.subList(start, end).stream().map(TrackedChange::piece).toList();
      List<Piece> shown =
          stretch.stream()
              .<Piece>map(
                  piece -> new Piece.Tracked(text.block(piece.before()), text.block(piece.after())))
              .toList();
      String words = Markdown.join(stretch.stream().map(Revision.Piece::after));
      if (first.piece().isChange() || words.length() <= LONGEST_CONTEXT) {
        page.addAll(shown);
      } else {
        String opening =
            Words.excerpt(
                MarkdownView.plain(text.block(stretch.getFirst().after())), LONGEST_OPENING);
        folds.of(id + start, Messages.get("changes.unchanged", opening), shown).forEach(page::add);
      }
      if (first.piece().isChange() && hasReasons) {
        page.add(note(first));
      }
    }
    return page;
  }

  /** Neighbours that changed for one reason share a note. */
  private static boolean goTogether(TrackedChange one, TrackedChange other) {
    return one.piece().isChange() == other.piece().isChange()
        && one.reason().equals(other.reason())
        && one.findings().equals(other.findings())
        && one.caughtBy().equals(other.caughtBy());
  }

  private Piece note(TrackedChange change) {
    List<Piece.Phrase> phrases = new ArrayList<>();
    phrases.add(
        change.reason().isEmpty()
            ? Piece.Phrase.of(Messages.get("changes.noReason"), SMALL, "md-muted")
            : Piece.Phrase.of(run.citations().shown(change.reason()), SMALL, "md-strong"));
    for (String speaker : change.caughtBy()) {
      phrases.add(
          Piece.Phrase.of(
              phrases.size() == 1 ? "  ·  " + Messages.get("changes.caughtBy") + " " : ", ",
              SMALL,
              "md-muted"));
      phrases.add(name(speaker));
      for (Piece.Phrase link : evidence(change, speaker)) {
        phrases.add(Piece.Phrase.of("\u00A0", SMALL));
        phrases.add(link);
      }
    }
    return new Piece.Note(phrases);
  }

  private Piece.Phrase name(String speaker) {
    return switch (speaker) {
      case Notes.USER -> Piece.Phrase.of(Messages.get("changes.you"), SMALL, "md-strong");
      case CallKey.CHAIR -> Piece.Phrase.of(run.spec().label(speaker), SMALL, "md-strong");
      default ->
          Piece.Phrase.of(
              run.spec().label(speaker),
              SMALL,
              "md-strong",
              "md-tone",
              Avatar.tone(run.spec().seat(speaker).expert()));
    };
  }

  /** A speaker's findings or, if it raised none, its solution or its case for another course. */
  private List<Piece.Phrase> evidence(TrackedChange change, String speaker) {
    List<Piece.Phrase> findings =
        change.findings().stream()
            .filter(finding -> finding.raisedBy().equals(speaker))
            .map(finding -> link(finding.id(), finding.id()))
            .toList();
    if (!findings.isEmpty() || Solutions.analysis(run, speaker).isEmpty()) {
      return findings;
    }
    boolean fromSolution =
        Steps.NOTES.of(run).changes().stream()
            .anyMatch(
                noted -> noted.piece().equals(change.piece()) && noted.sources().contains(speaker));
    return List.of(
        fromSolution
            ? link(Messages.get("changes.solution"), speaker)
            : link(Messages.get("changes.case"), Notes.CHALLENGE));
  }

  private static Piece.Phrase link(String text, String id) {
    return Piece.Phrase.of(text, SMALL).to(References.to(id));
  }
}
