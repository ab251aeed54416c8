package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Controls;
import dev.consilium.support.Words;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One of the panel's questions, with what is assumed meanwhile and a place to answer it. */
final class QuestionRow extends VBox {
  @FXML private Label text;
  @FXML private Label standing;
  @FXML private Button begin;
  @FXML private HBox editor;
  @FXML private TextField field;
  @FXML private Button send;

  QuestionRow(QuestionsViewModel model, int number) {
    Views.load(this);
    begin.setId("answer-" + number);
    field.setId("answerText-" + number);
    send.setId("sendAnswer-" + number);
    field.textProperty().bindBidirectional(model.typed(number));
    field.setOnAction(_ -> model.send());
    send.setOnAction(_ -> model.send());
    send.textProperty().bind(model.action());
    send.disableProperty()
        .bind(
            model
                .sending()
                .flatMap(busy -> field.textProperty().map(typed -> busy || typed.isBlank())));
    Views.show(editor, !field.getText().isEmpty());
    model.sending().subscribe((_, _) -> Views.show(editor, !field.getText().isEmpty()));
  }

  void show(QuestionsViewModel.Question question) {
    boolean isAnswered = !question.answer().isEmpty();
    text.setText(Controls.removed(question.text()));
    field.setAccessibleText(text.getText());
    standing.setText(
        Words.line(
            isAnswered
                ? Messages.get("questions.yours", question.answer())
                : Messages.get("questions.assumed", question.assumed())));
    Views.show(standing, isAnswered || !question.assumed().isEmpty());
    begin.setText(isAnswered ? Messages.get("questions.change") : Messages.get("questions.answer"));
  }

  @FXML
  void begin() {
    Views.show(editor, !editor.isVisible() || !field.getText().isEmpty());
    if (editor.isVisible()) {
      field.requestFocus();
      field.end();
    }
  }
}
