package dev.consilium.desktop.decisions;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Segments;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Decision;
import dev.consilium.sessions.DecisionStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The decisions of all sessions, with those due for another look first. */
public final class DecisionsPage extends VBox {
  @FXML private Label decisionCount;
  @FXML private HBox filters;
  @FXML private TextField decisionWords;
  @FXML private ListView<Decision> decisionList;
  @FXML private Label noDecisions;

  /** {@code onOpen} shows a run in its session and {@code onDecide} opens its sheet, by its id. */
  public DecisionsPage(
      DecisionsViewModel model, Consumer<String> onOpen, Consumer<String> onDecide) {
    Views.load(this);
    decisionCount.textProperty().bind(model.summary());
    noDecisions.textProperty().bind(model.placeholder());
    decisionWords.textProperty().bindBidirectional(model.words);
    filters
        .getChildren()
        .addFirst(
            new Segments<>(
                "show",
                List.of(DecisionsViewModel.Filter.values()),
                DecisionsPage::name,
                model.filter));
    decisionList.setItems(model.listed());
    decisionList.setCellFactory(_ -> new DecisionCell(model, onOpen, onDecide));
    sceneProperty()
        .subscribe(
            () -> {
              model.checklist.forgetTicked();
              decisionList.refresh();
            });
    decisionList.setOnKeyPressed(
        key ->
            Optional.ofNullable(decisionList.getFocusModel().getFocusedItem())
                .ifPresent(
                    decision -> {
                      switch (key.getCode()) {
                        case ENTER -> onOpen.accept(decision.entry().id());
                        case F2 -> onDecide.accept(decision.entry().id());
                        default -> {}
                      }
                    }));
  }

  private static String name(DecisionsViewModel.Filter filter) {
    return switch (filter) {
      case ALL -> Messages.get("decisions.all");
      case DUE -> Messages.get("decisions.due");
      default -> DecisionText.status(DecisionStatus.valueOf(filter.name()));
    };
  }
}
