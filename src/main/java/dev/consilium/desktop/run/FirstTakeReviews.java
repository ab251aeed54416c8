package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Challenge;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.shape.SVGPath;

/** A button for each expert's review of the first take, and one for the case against it. */
final class FirstTakeReviews extends FlowPane {
  private final Map<String, Button> reviews = new HashMap<>();
  private final Label title = Views.tag(Messages.get("inspector.firstTake"), "heat-name");
  private final Button cases;
  private final DetailSheets sheets;

  FirstTakeReviews(DetailSheets sheets) {
    this.sheets = sheets;
    cases = Views.button("", sheets::openCases, "option", "suggestion");
    cases.setId("cases");
    getStyleClass().addAll("section", "take-reviews");
    setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(title, cases);
  }

  void show(RunSnapshot snapshot) {
    PanelState run = snapshot.run();
    List<CallKey> calls = Solutions.firstTakeReviews(run).toList();
    List<Challenge.Case> argued = Steps.CHALLENGE.cases(run);
    Views.show(this, !calls.isEmpty() || !argued.isEmpty());
    Views.show(title, !calls.isEmpty());
    Views.show(cases, !argued.isEmpty());
    cases.setText(
        argued.size() > 1
            ? Messages.get("inspector.advocates")
            : Messages.get("inspector.challenge"));
    for (CallKey call : calls) {
      paint(
          reviews.computeIfAbsent(call.speaker(), seat -> button(run.spec().seat(seat), call)),
          snapshot,
          call);
    }
  }

  private Button button(Seat seat, CallKey call) {
    Button button = Views.button("", () -> sheets.open(call), "take-review");
    button.setGraphic(
        Views.styled(
            new HBox(new Avatar(seat.expert(), "tiny"), Views.styled(new SVGPath(), "heat-sign")),
            "row"));
    button.setId("take-" + seat.letter());
    Views.hint(button, button::getAccessibleText);
    getChildren().add(getChildren().indexOf(cases), button);
    return button;
  }

  /** Its number of findings, with the sign of what became of them. */
  private static void paint(Button button, RunSnapshot snapshot, CallKey call) {
    PanelState run = snapshot.run();
    Reviews.Review review = Reviews.Review.of(snapshot, run.deliberation().lastRound(), call);
    ReviewMark mark = review.mark();
    Views.state(button, mark);
    button.setText(
        mark.isIn() ? "" + run.findings().from(call).size() : mark == ReviewMark.FAILED ? "" : "…");
    ArrowLayer.signOf(mark)
        .addTo(new Outline(), Point2D.ZERO, 3.2)
        .drawIn((SVGPath) ((HBox) button.getGraphic()).getChildren().getLast());
    button.setAccessibleText(review.describe(run));
  }
}
