package dev.consilium.desktop.run;

import static java.util.stream.Collectors.toSet;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.Progress;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Analyse, review, revise, vote, answer. Several can be under way at once. */
final class Stepper extends HBox {
  enum State {
    AHEAD,
    ACTIVE,
    DONE
  }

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

  void show(Frame frame, Progress progress) {
    Set<Progress.Phase> active =
        frame.active().map(call -> frame.run().step(call).phase()).collect(toSet());
    Iterator<Label> labels = steps.iterator();
    for (Progress.Stage stage : progress.stages()) {
      State state =
          active.contains(stage.phase()) ? State.ACTIVE : stage.isDone() ? State.DONE : State.AHEAD;
      Label step = labels.next();
      Views.state(step, state);
      ((FontIcon) step.getGraphic())
          .setIconCode(
              switch (state) {
                case AHEAD -> Feather.CIRCLE;
                case ACTIVE -> Feather.DISC;
                case DONE -> Feather.CHECK_CIRCLE;
              });
      step.setAccessibleText(stage.toString());
    }
  }
}
