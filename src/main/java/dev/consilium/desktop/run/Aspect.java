package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.DecisionText;
import java.util.List;

/** What lies folded under an answer, in the order in which it is listed. */
enum Aspect {
  CHANGES,
  ASSUMPTIONS,
  REASONING,
  STEERING;

  boolean isOffered(PanelState run) {
    return switch (this) {
      case CHANGES -> ChangesPage.isOffered(run);
      case STEERING -> !new DecisionText(run).input().isEmpty();
      case ASSUMPTIONS, REASONING -> true;
    };
  }

  String title() {
    return switch (this) {
      case CHANGES -> Messages.get("aspect.changes");
      case ASSUMPTIONS -> Messages.get("aspect.assumptions");
      case REASONING -> Messages.get("aspect.reasoning");
      case STEERING -> Messages.get("aspect.steering");
    };
  }

  /** A few words on what is inside. */
  String hint(PanelState run) {
    return switch (this) {
      case CHANGES -> Messages.get("aspect.changesHint");
      case ASSUMPTIONS -> assumptions(Steps.NOTES.of(run).assumptions());
      case REASONING -> Messages.get("aspect.reasoningHint");
      case STEERING -> Messages.get("aspect.steeringHint");
    };
  }

  private static String assumptions(List<Notes.Assumption> all) {
    long guessed = all.stream().filter(each -> each.source() == Notes.Source.GUESSED).count();
    return guessed == 0
        ? Messages.get("aspect.assumptionsHint")
        : Messages.get("aspect.assumptionsGuessed", guessed, all.size());
  }

  /** There are none for one that is not prose. */
  List<Piece> pieces(PanelState run, Folds folds) {
    return switch (this) {
      case CHANGES -> new ChangesPage(run, folds).pieces();
      case ASSUMPTIONS -> List.of();
      case REASONING -> new AnswerPages(run, folds).reasoning();
      case STEERING -> List.of(new Piece.Prose(new DecisionText(run).input()));
    };
  }
}
