package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.HashMap;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The panel's questions and the expert whom it lacks, under a line that folds them away. */
final class QuestionList extends VBox {
  @FXML private ToggleButton questionsFold;
  @FXML private FontIcon arrow;
  @FXML private ScrollPane scroll;
  @FXML private VBox rows;

  private final QuestionsViewModel model;
  private final Map<Integer, QuestionRow> questions = new HashMap<>();

  QuestionList(QuestionsViewModel model, ObservableValue<Number> tallest) {
    this.model = model;
    Views.load(this);
    // A scroll pane would ask its content for a height without saying at what width.
    scroll
        .prefHeightProperty()
        .bind(
            Bindings.createDoubleBinding(
                () -> Math.min(rows.getHeight(), tallest.getValue().doubleValue()),
                rows.heightProperty(),
                tallest));
    questionsFold.selectedProperty().bindBidirectional(model.open());
    model
        .open()
        .subscribe(
            open -> {
              Views.show(scroll, open);
              arrow.setIconCode(open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
            });
    model.content().subscribe(this::show);
  }

  /** Rows are kept, and with them the focus of one that is being typed in. */
  private void show(QuestionsViewModel.Content content) {
    Views.show(this, !content.isEmpty());
    questionsFold.setText(content.summary());
    rows.getChildren().retainAll(questions.values());
    for (QuestionsViewModel.Question question : content.questions()) {
      QuestionRow row =
          questions.computeIfAbsent(
              question.number(), number -> new QuestionRow(model, number, this::reveal));
      row.show(question);
      if (row.getParent() == null) {
        rows.getChildren().add(row);
      }
    }
    content.missing().ifPresent(expert -> rows.getChildren().add(lacking(expert)));
  }

  private void reveal(Node row) {
    applyCss();
    getScene().getRoot().layout();
    double hidden = rows.getHeight() - scroll.getViewportBounds().getHeight();
    double beyond = row.getBoundsInParent().getMaxY() - scroll.getViewportBounds().getHeight();
    if (hidden > 0) {
      scroll.setVvalue(Math.max(scroll.getVvalue(), Math.min(1, beyond / hidden)));
    }
  }

  private Node lacking(QuestionsViewModel.Missing expert) {
    Button seat =
        Views.button(
            Messages.get("questions.seat", expert.name()),
            () -> model.seat(expert),
            "option",
            "suggestion");
    seat.setId("seat");
    seat.setGraphic(new FontIcon(Feather.USER_PLUS));
    seat.disableProperty().bind(model.cannotSeat());
    VBox words =
        new VBox(
            1,
            Views.wrapped(Messages.get("questions.missing", expert.name()), "question-text"),
            Views.wrapped(expert.why(), "quiet"));
    HBox.setHgrow(words, Priority.ALWAYS);
    return new HBox(6, words, seat);
  }
}
