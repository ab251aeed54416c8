package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Notes;
import dev.consilium.panel.steps.Steps;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the answer rests on. Each assumption can be corrected where it stands. */
final class AssumptionList extends ScrollPane {
  private final VBox cards = Views.styled(new VBox(), "sheet-body");
  private final SteeringViewModel steering;
  private @Nullable List<Notes.Assumption> shown;

  AssumptionList(SteeringViewModel steering) {
    this.steering = steering;
    setId("assumptions");
    setContent(cards);
    setFitToWidth(true);
  }

  void show(RunSnapshot snapshot) {
    cards.setDisable(!snapshot.run().status().isAnswered());
    List<Notes.Assumption> now = Steps.NOTES.of(snapshot.run()).assumptions();
    if (!now.equals(shown)) {
      list(now);
    }
  }

  private void list(List<Notes.Assumption> assumptions) {
    shown = assumptions;
    List<Node> rows = cards.getChildren();
    rows.clear();
    rows.add(Views.label(Messages.get("assumption.title"), "sheet-title"));
    assumptions.forEach(
        each -> rows.add(new AssumptionCard(each, steering.correction(each.text()))));
    steering.correctionsOutside(assumptions).forEach(each -> rows.add(leftOver(each)));
    if (assumptions.isEmpty()) {
      rows.add(Views.wrapped(Messages.get("assumption.missing"), "quiet"));
    }
  }

  private static Node leftOver(SteeringViewModel.Correction correction) {
    return Views.styled(
        new VBox(5, Views.wrapped(correction.assumption(), "quiet"), new CorrectionBox(correction)),
        "assumption");
  }
}
