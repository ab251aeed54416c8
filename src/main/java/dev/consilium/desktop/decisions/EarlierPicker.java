package dev.consilium.desktop.decisions;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.decisions.DecisionViewModel.Candidate;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * What a decision supersedes: another, or one of its repository's records, or any record by name.
 */
final class EarlierPicker extends VBox {
  private static final int ROW = 28;
  private static final int MOST_ROWS = 4;

  private final TextField field = new TextField();
  private final ListView<Candidate> candidates = Views.styled(new ListView<>(), "plain-list");
  private final Label name = Views.label("");
  private final HBox chosen = Views.styled(new HBox(name, new Spacer()), "chip", "earlier");
  private final DecisionViewModel model;

  /** Most decisions replace nothing, so the list waits until it is wanted. */
  private boolean wanted;

  EarlierPicker(DecisionViewModel model) {
    super(4);
    this.model = model;
    field.setId("supersedes");
    field.setPromptText(Messages.get("decision.supersedesHint"));
    field.textProperty().bindBidirectional(model.supersedes);
    field
        .focusedProperty()
        .subscribe(
            () -> {
              if (!wanted) {
                wanted = true;
                show();
              }
            });
    candidates.setId("candidates");
    candidates.setAccessibleText(Messages.get("decisions.title"));
    candidates.setFixedCellSize(ROW);
    candidates.setCellFactory(_ -> new Row());
    candidates.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            choose(candidates.getFocusModel().getFocusedItem());
          }
        });
    chosen
        .getChildren()
        .add(
            Views.iconButton(
                Feather.X,
                Messages.get("decision.supersedesNone"),
                () -> {
                  model.earlier.set("");
                  field.requestFocus();
                }));
    getChildren().addAll(field, chosen, candidates);
    model.supersedes.subscribe(this::show);
    model.earlier.subscribe(this::show);
    show();
  }

  private void choose(@Nullable Candidate candidate) {
    if (candidate != null) {
      model.earlier.set(candidate.id());
      model.supersedes.set("");
      chosen.getChildren().getLast().requestFocus();
    }
  }

  private void show() {
    Optional<Candidate> earlier = model.find(model.earlier.get());
    List<Candidate> offered = wanted && earlier.isEmpty() ? model.candidates() : List.of();
    name.setText(earlier.map(Candidate::title).orElse(""));
    Views.show(chosen, earlier.isPresent());
    Views.show(field, earlier.isEmpty());
    Views.show(candidates, !offered.isEmpty());
    candidates.getItems().setAll(offered);
    candidates.setPrefHeight(ROW * Math.min(MOST_ROWS, offered.size()) + 2);
  }

  private final class Row extends ListCell<Candidate> {
    private final Label title = Views.label("", "entry-title");
    private final Label detail = Views.tag("", "footnote");
    private final HBox content = Views.styled(new HBox(title, new Spacer(), detail), "row");

    Row() {
      setPrefWidth(0);
      setOnMouseClicked(_ -> choose(getItem()));
    }

    @Override
    protected void updateItem(@Nullable Candidate candidate, boolean empty) {
      super.updateItem(candidate, empty);
      setGraphic(candidate == null ? null : content);
      if (candidate != null) {
        title.setText(candidate.title());
        detail.setText(candidate.detail());
        setAccessibleText(title.getText() + ", " + detail.getText());
      }
    }
  }
}
