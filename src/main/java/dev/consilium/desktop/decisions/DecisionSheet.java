package dev.consilium.desktop.decisions;

import dev.consilium.Decisions;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Segments;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.support.Controls;
import dev.consilium.support.Words;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Records what became of a run's answer: its status, who decided, and what it replaces. */
public final class DecisionSheet extends BorderPane {
  @FXML private Label decided;
  @FXML private VBox statusBox;
  @FXML private Label meaning;
  @FXML private Form.Row noteRow;
  @FXML private TextArea decisionNote;
  @FXML private TextField deciders;
  @FXML private TextField lookAgain;
  @FXML private HBox dates;
  @FXML private Form.Row supersedesRow;
  @FXML private HBox footer;
  @FXML private Label decisionProblem;
  @FXML private Button saveDecision;

  private final Segments<DecisionStatus> statuses;

  private DecisionSheet(DecisionViewModel model, Overlays overlays, Runnable onSaved) {
    Views.load(this);
    decided.setText(Words.line(model.decision.entry().gist().decision()));
    statuses =
        new Segments<>(
            "status", List.of(DecisionStatus.values()), DecisionText::status, model.status);
    statusBox.getChildren().addFirst(statuses);
    model.status.subscribe(this::explain);
    decisionNote.textProperty().bindBidirectional(model.note);
    Views.letTabLeave(decisionNote);
    deciders.textProperty().bindBidirectional(model.deciders);
    lookAgain.textProperty().bindBidirectional(model.lookAgain);
    dates
        .getChildren()
        .addAll(
            Views.button(
                Messages.get("decision.inMonth"),
                () -> model.lookAgainIn(1),
                "option",
                "suggestion"),
            Views.button(
                Messages.get("decision.inQuarter"),
                () -> model.lookAgainIn(3),
                "option",
                "suggestion"),
            Views.button(
                Messages.get("decision.inYear"),
                () -> model.lookAgainIn(12),
                "option",
                "suggestion"));
    supersedesRow.setContent(new EarlierPicker(model));
    footer.getChildren().addFirst(model.unsaved.reminder());
    decisionProblem.textProperty().bind(model.problem.map(Controls::removed));
    saveDecision.setOnAction(
        _ ->
            model.save(
                _ -> {
                  overlays.closeSheetOf(this);
                  onSaved.run();
                }));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
            saveDecision.fire();
            key.consume();
          }
        });
  }

  /** Opens once the decision has been read. A run with no answer gives a notice instead. */
  public static void open(
      Overlays overlays,
      Decisions decisions,
      Drafts drafts,
      Background background,
      String run,
      Runnable onSaved) {
    background.fetch(
        () -> DecisionViewModel.Stored.read(decisions, run),
        stored -> {
          DecisionViewModel model = new DecisionViewModel(stored, decisions, drafts, background);
          DecisionSheet sheet = new DecisionSheet(model, overlays, onSaved);
          overlays.open(stored.decision().title(), sheet, 660, 500, () -> {});
          sheet.statuses.focus();
        });
  }

  private void explain(DecisionStatus status) {
    meaning.setText(DecisionText.meaning(status));
    boolean isOverridden = status == DecisionStatus.OVERRIDDEN;
    noteRow.setName(isOverridden ? Messages.get("decision.instead") : Messages.get("decision.why"));
    decisionNote.setPromptText(
        isOverridden ? Messages.get("decision.insteadHint") : Messages.get("decision.whyHint"));
  }
}
