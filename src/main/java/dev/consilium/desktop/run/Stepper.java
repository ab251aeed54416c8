package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Analyse, review, revise, vote, answer. Several can be under way at once. */
final class Stepper extends HBox {
  private final List<Label> steps =
      Stream.of(
              Messages.get("step.analyse"),
              Messages.get("step.review"),
              Messages.get("step.revise"),
              Messages.get("step.vote"),
              Messages.get("step.answer"))
          .map(name -> Views.tag(name, "step"))
          .toList();

  Stepper() {
    getStyleClass().add("stepper");
    setMinWidth(USE_PREF_SIZE);
    for (Label step : steps) {
      step.setGraphic(new FontIcon(Feather.CIRCLE));
      getChildren().addAll(step, Views.styled(new Region(), "step-link"));
    }
    getChildren().removeLast();
  }

  void show(List<RunHeader.Phase> phases) {
    Iterator<Label> labels = steps.iterator();
    for (RunHeader.Phase phase : phases) {
      Label step = labels.next();
      Views.state(step, phase.state());
      ((FontIcon) step.getGraphic())
          .setIconCode(
              switch (phase.state()) {
                case AHEAD -> Feather.CIRCLE;
                case ACTIVE -> Feather.DISC;
                case DONE -> Feather.CHECK_CIRCLE;
              });
      step.setAccessibleText(phase.description());
    }
  }
}
