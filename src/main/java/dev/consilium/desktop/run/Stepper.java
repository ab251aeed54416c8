package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Analyse, review, revise, vote, answer. Several can be under way at once. */
final class Stepper extends HBox {
  private final List<Label> steps =
      Stream.of(
              Messages.get("step.analyse"),
              Messages.get("step.review"),
              Messages.get("step.revise"),
              Messages.get("step.vote"),
              Messages.get("step.answer"))
          .map(name -> Views.label(name, "step"))
          .toList();

  Stepper() {
    getStyleClass().add("stepper");
    for (Label step : steps) {
      step.setPrefWidth(1);
      step.setMaxWidth(Double.MAX_VALUE);
      setHgrow(step, Priority.ALWAYS);
    }
    getChildren().addAll(steps);
  }

  void show(List<RunHeader.Phase> phases) {
    Iterator<Label> labels = steps.iterator();
    for (RunHeader.Phase phase : phases) {
      Label step = labels.next();
      Views.state(step, phase.state());
      step.setAccessibleText(phase.description());
    }
  }
}
