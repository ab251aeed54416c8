package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.markdown.Piece;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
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
      case ASSUMPTIONS -> assumptions(run);
      case REASONING -> Messages.get("aspect.reasoningHint");
      case STEERING -> Messages.get("aspect.steeringHint");
    };
  }

  private static String assumptions(PanelState run) {
    List<Notes.Assumption> all = Steps.NOTES.of(run).assumptions();
    long guessed = all.stream().filter(each -> each.source() == Notes.Source.GUESSED).count();
    int left = Gists.unchecked(run).size();
    if (guessed == 0) {
      return Messages.get("aspect.assumptionsHint");
    }
    if (left == 0) {
      return Messages.get("aspect.assumptionsAllChecked");
    }
    return left == guessed
        ? Messages.get("aspect.assumptionsGuessed", guessed, all.size())
        : Messages.get("aspect.assumptionsChecked", guessed - left, left);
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
