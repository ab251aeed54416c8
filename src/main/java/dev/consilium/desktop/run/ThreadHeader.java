package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Offstage;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** The row over a thread: the session's title, and what can be done to the turn that is active. */
final class ThreadHeader extends HBox {
  @FXML private Button back;
  @FXML private Label title;
  @FXML private Button asked;
  @FXML private Button addFact;
  @FXML private Button stop;
  @FXML private ToggleButton showProcess;

  ThreadHeader(
      ObservableValue<TurnView> active,
      ObservableValue<Boolean> atWork,
      ObservableValue<Boolean> isNarrow,
      Workings workings) {
    Views.load(this);
    bindLooks(active, atWork, isNarrow);
    workings.panels().subscribe(panels -> Views.show(back, panels != null));
    showProcess.selectedProperty().bindBidirectional(workings.open());
    back.setOnAction(_ -> workings.closePanels());
    asked.setOnAction(
        _ -> {
          workings.closePanels();
          active.getValue().revealQuestions();
        });
    addFact.setOnAction(_ -> active.getValue().turn().steering().addFact());
    stop.setOnAction(_ -> active.getValue().turn().run().stop());
    Offstage.untilShown(back, asked);
  }

  private void bindLooks(
      ObservableValue<TurnView> active,
      ObservableValue<Boolean> atWork,
      ObservableValue<Boolean> isNarrow) {
    ObservableValue<RunHeader> header = active.flatMap(view -> view.turn().run().header());
    ObservableValue<Long> open =
        active
            .flatMap(view -> view.turn().questions().content())
            .map(QuestionsViewModel.Content::unanswered)
            .orElse(0L);
    asked
        .textProperty()
        .bind(
            open.flatMap(
                count ->
                    isNarrow.map(narrow -> narrow ? "" + count : Words.count(count, "question"))));
    Views.describe(asked, Messages.get("thread.questions"));
    Views.describe(addFact, addFact.getText());
    open.flatMap(count -> atWork.map(working -> working && count > 0))
        .subscribe(any -> Views.show(asked, any));
    header.map(RunHeader::canStop).orElse(false).subscribe(can -> Views.show(stop, can));
    header.map(RunHeader::canAddFact).orElse(false).subscribe(can -> Views.show(addFact, can));
    back.textProperty()
        .bind(
            header.map(
                now ->
                    now.hasAnswer()
                        ? Messages.get("thread.toAnswer")
                        : Messages.get("thread.back")));
    Views.describe(showProcess, Messages.get("menu.inspector"));
  }

  boolean canStop() {
    return stop.isVisible();
  }

  boolean hasTitle() {
    return !title.getText().isEmpty();
  }

  void entitle(String name) {
    title.setText(Words.line(name));
  }

  void addTools(Node... tools) {
    getChildren().addAll(getChildren().indexOf(showProcess), List.of(tools));
  }
}
