package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Notes;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the answer rests on. Each assumption can be checked or corrected where it stands. */
final class AssumptionList extends VBox {

  private final SteeringViewModel steering;
  private final Map<String, AssumptionCard> cards = new LinkedHashMap<>();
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
    cards.forEach((text, card) -> card.showChecked(run.steering().checked().contains(text)));
  }

  private void list(List<Notes.Assumption> assumptions) {
    shown = assumptions;
    List<Node> rows = getChildren();
    rows.clear();

    cards.clear();
    assumptions.forEach(each -> cards.computeIfAbsent(each.text(), _ -> card(each)));
    rows.addAll(cards.values());
    steering.correctionsOutside(assumptions).forEach(each -> rows.add(leftOver(each)));
    if (assumptions.isEmpty()) {
      rows.add(Views.wrapped(Messages.get("assumption.missing"), "quiet"));
    }
  }

  private AssumptionCard card(Notes.Assumption assumption) {
    String text = assumption.text();
    return new AssumptionCard(
        assumption,
        steering.correction(text),
        holds ->
            steering.check(
                text,
                holds,
                stored ->
                    Optional.ofNullable(cards.get(text))
                        .ifPresent(card -> card.showChecked(stored))));
  }

  private static Node leftOver(SteeringViewModel.Correction correction) {
    return Views.styled(
        new VBox(5, Views.wrapped(correction.assumption(), "quiet"), new CorrectionBox(correction)),
        "assumption");
  }
}
