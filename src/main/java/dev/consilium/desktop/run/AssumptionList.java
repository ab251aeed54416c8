package dev.consilium.desktop.run;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.steps.Answer;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the answer rests on. Each assumption can be corrected where it stands. */
final class AssumptionList extends ScrollPane {
  private final VBox cards = Views.styled(new VBox(), "sheet-body");
  private final RunActions actions;
  private @Nullable List<Answer.Assumption> shown;

  AssumptionList(RunActions actions) {
    this.actions = actions;
    setId("assumptions");
    setContent(cards);
    setFitToWidth(true);
  }

  void show(Frame frame) {
    cards.setDisable(!frame.run().status().isAnswered());
    List<Answer.Assumption> assumptions = Answer.of(frame.run()).assumptions();
    if (frame.run().deliberation().answer().isEmpty() || assumptions.equals(shown)) {
      return;
    }
    shown = assumptions;
    cards.getChildren().setAll(Views.label(Answer.Section.ASSUMPTIONS.heading(), "sheet-title"));
    assumptions.forEach(assumption -> cards.getChildren().add(card(assumption)));
    // A correction that was begun on an earlier answer can still be sent.
    actions.desk().drafts().form(actions.form(RunActions.CORRECTIONS)).keySet().stream()
        .filter(earlier -> assumptions.stream().noneMatch(now -> now.text().equals(earlier)))
        .map(earlier -> new VBox(5, Views.wrapped(earlier, "quiet"), editor(earlier)))
        .forEach(card -> cards.getChildren().add(Views.styled(card, "assumption")));
    if (assumptions.isEmpty()) {
      cards.getChildren().add(Views.wrapped(Messages.get("assumption.missing"), "quiet"));
    }
  }

  /** Hidden unless a correction has been begun. */
  private HBox editor(String assumption) {
    TextField correction = new TextField(assumption);
    correction.setAccessibleText(Messages.get("assumption.correction"));
    actions.desk().unsaved(actions.form(RunActions.CORRECTIONS)).keep(assumption, correction);
    Button rerun =
        Views.button(
            Messages.get("assumption.rerun"),
            () -> actions.correct(assumption, correction.getText()),
            Styles.ACCENT);
    rerun
        .disableProperty()
        .bind(correction.textProperty().map(text -> text.isBlank() || text.equals(assumption)));
    correction.setOnAction(_ -> rerun.fire());
    HBox.setHgrow(correction, Priority.ALWAYS);
    HBox editor = Views.styled(new HBox(8, correction, rerun), "correction");
    Views.show(editor, !correction.getText().equals(assumption));
    return editor;
  }

  private Node card(Answer.Assumption assumption) {
    Label source =
        Views.tag(
            switch (assumption.source()) {
              case GIVEN -> Messages.get("assumption.given");
              case ATTACHMENT -> Messages.get("assumption.attachment");
              case GUESSED -> Messages.get("assumption.guessed");
            },
            "finding-id");
    Views.flag(source, "major", assumption.source() == Answer.Source.GUESSED);
    HBox editor = editor(assumption.text());
    Button correct =
        Views.button(
            Messages.get("assumption.correct"),
            () -> {
              Views.show(editor, !editor.isVisible());
              editor.getChildren().getFirst().requestFocus();
            },
            "option",
            "suggestion");
    return Views.styled(
        new VBox(
            5,
            Views.styled(
                new HBox(
                    Views.wrapped(assumption.text(), "card-title"), source, new Spacer(), correct),
                "row"),
            Views.wrapped(Messages.get("assumption.flips", assumption.flipsWhen())),
            Views.wrapped(Messages.get("assumption.check", assumption.check()), "quiet"),
            editor),
        "assumption");
  }
}
