package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the answer rests on. Each assumption can be corrected where it stands. */
final class AssumptionList extends VBox {

  private final SteeringViewModel steering;
  private @Nullable List<Notes.Assumption> shown;
  private int pass;

  AssumptionList(SteeringViewModel steering) {
    this.steering = steering;
    setId("assumptions");
    setSpacing(8);
  }

  void show(PanelState run) {
    setDisable(!run.status().isAnswered());
    List<Notes.Assumption> now = Steps.NOTES.of(run).assumptions();
    // A new pass may list the same ones, and the correction that began it has been used.
    if (!now.equals(shown) || run.pass() != pass) {
      pass = run.pass();
      list(now);
    }
  }

  private void list(List<Notes.Assumption> assumptions) {
    shown = assumptions;
    List<Node> rows = getChildren();
    rows.clear();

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
