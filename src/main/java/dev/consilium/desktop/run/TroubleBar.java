package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Views;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Shows a run's {@link Trouble}, with a button for each remedy. */
final class TroubleBar extends HBox {
  @FXML private Label troubleText;
  @FXML private VBox remedies;

  TroubleBar(RunViewModel run) {
    ObservableValue<Trouble> trouble = run.trouble();
    Views.load(this);
    troubleText.textProperty().bind(trouble.map(Trouble::text));
    trouble.subscribe(now -> Views.flag(this, "failed", now.failed()));
    trouble
        .map(Trouble::remedies)
        .subscribe(
            offered ->
                remedies
                    .getChildren()
                    .setAll(offered.stream().map(remedy -> button(remedy, run)).toList()));
  }

  /** A place that is empty while nothing is wrong, since most runs never need the bar. */
  static LazyView<TroubleBar> whenNeeded(RunViewModel run) {
    return LazyView.when(
        run.trouble().map(now -> !now.text().isEmpty()), () -> new TroubleBar(run));
  }

  private static Button button(Trouble.Remedy remedy, RunViewModel run) {
    Button button = Views.button(remedy.label(), () -> run.apply(remedy), "small");
    button.textProperty().bind(run.label(remedy));
    button.setId(remedy.resumes() ? "resume" : "retry-" + remedy.speaker());
    return button;
  }
}
