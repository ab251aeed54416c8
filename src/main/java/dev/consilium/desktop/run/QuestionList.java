package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The panel's questions, and the expert whom it lacks. */
final class QuestionList extends VBox {
  private final QuestionsViewModel model;
  private final Map<Integer, QuestionRow> questions = new HashMap<>();

  QuestionList(QuestionsViewModel model) {
    this.model = model;
    getStyleClass().add("question-rows");
    model.content().subscribe(this::show);
  }

  /** Rows are kept, and with them the focus of one that is being typed in. */
  private void show(QuestionsViewModel.Content content) {
    getChildren().retainAll(questions.values());
    for (QuestionsViewModel.Question question : content.questions()) {
      QuestionRow row =
          questions.computeIfAbsent(question.number(), number -> new QuestionRow(model, number));
      row.show(question);
      if (row.getParent() == null) {
        getChildren().add(row);
      }
    }
    content.missing().ifPresent(expert -> getChildren().add(lacking(expert)));
  }

  private Node lacking(QuestionsViewModel.Missing expert) {
    Button seat = Views.button("", () -> model.seat(expert), "option", "suggestion");
    seat.setId("seat");
    seat.textProperty().bind(model.seatAction(expert));
    seat.setMinWidth(USE_PREF_SIZE);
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
