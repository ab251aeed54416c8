package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Views;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Shows a run's {@link Trouble}, with a button for each remedy. */
final class TroubleBar extends HBox {
  @FXML private Label troubleText;
  @FXML private HBox remedies;

  TroubleBar(ObservableValue<Trouble> trouble, Consumer<Trouble.Remedy> onRemedy) {
    Views.load(this);
    troubleText.textProperty().bind(trouble.map(Trouble::text));
    trouble.subscribe(now -> Views.flag(this, "failed", now.failed()));
    trouble
        .map(Trouble::remedies)
        .subscribe(
            offered ->
                remedies
                    .getChildren()
                    .setAll(offered.stream().map(remedy -> button(remedy, onRemedy)).toList()));
  }

  /** A place that is empty while nothing is wrong, since most runs never need the bar. */
  static LazyView<TroubleBar> whenNeeded(RunViewModel run) {
    LazyView<TroubleBar> place = new LazyView<>(() -> new TroubleBar(run.trouble(), run::apply));
    place.setMinHeight(USE_PREF_SIZE);
    run.trouble()
        .subscribe(
            now -> {
              Views.show(place, !now.text().isEmpty());
              if (place.isVisible()) {
                var _ = place.get();
              }
            });
    return place;
  }

  private static Button button(Trouble.Remedy remedy, Consumer<Trouble.Remedy> onRemedy) {
    Button button = Views.button(remedy.label(), () -> onRemedy.accept(remedy), "small");
    button.setId(remedy.resumes() ? "resume" : "retry-" + remedy.speaker());
    return button;
  }
}
