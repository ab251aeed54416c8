package dev.consilium.desktop.run;

import dev.consilium.desktop.decisions.DecisionText;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.sessions.Disposition;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** The row under an answer: what to do with it, and what it cost. */
final class NextSteps extends HBox {
  @FXML private Button decide;
  @FXML private Button exportAnswer;
  @FXML private Button copyAnswer;
  @FXML private Button anotherRound;
  @FXML private Button cost;

  private final Turn turn;
  private final AnswerViewModel answer;

  NextSteps(Turn turn, AnswerViewModel answer) {
    this.turn = turn;
    this.answer = answer;
    Views.load(this);
    Stream.of(exportAnswer, copyAnswer, anotherRound)
        .forEach(step -> Views.describe(step, step.getText()));
  }

  void show(RunSnapshot snapshot) {
    PanelState run = snapshot.answered();
    boolean isAnswer = !answer.provisional().getValue() && run.status().isAnswered();
    Stream.of(decide, exportAnswer, anotherRound).forEach(step -> Views.show(step, isAnswer));
    Stream.of(decide, anotherRound).forEach(step -> step.setDisable(snapshot.isRunning()));
    Disposition made = run.steering().disposition();
    decide.setText(
        made.isSet() ? DecisionText.status(made.status()) : Messages.get("thread.decide"));
    Views.flag(decide, "set", made.isSet());
    cost.setText(Messages.get("thread.cost", snapshot.run().bill().cost()));
  }

  @FXML
  void decide() {
    turn.pages().decisions().accept(turn.id(), turn.run()::reload);
  }

  @FXML
  void export() {
    turn.run().withEntry(entry -> turn.pages().exports().open(entry, Format.BRIEF));
  }

  @FXML
  void copy() {
    turn.copy(answer.forCopying(turn.run().snapshot()));
  }

  @FXML
  void anotherRound() {
    turn.steering().anotherRound();
  }

  @FXML
  void showCost() {
    turn.sheets().openCost();
  }

  @FXML
  void showSent() {
    turn.sheets().openSent();
  }
}
