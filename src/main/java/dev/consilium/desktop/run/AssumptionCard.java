package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Notes;
import dev.consilium.support.Controls;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One assumption: where it came from, what would overturn it, and a way to correct it. */
final class AssumptionCard extends VBox {
  @FXML private Label claim;
  @FXML private Label origin;
  @FXML private Label flipsWhen;
  @FXML private Label cheapestCheck;

  @FXML private CheckBox holds;
  private final Notes.Source source;
  private final CorrectionBox editor;

  AssumptionCard(
      Notes.Assumption assumption,
      SteeringViewModel.Correction correction,
      Consumer<Boolean> onTick) {
    source = assumption.source();
    editor = new CorrectionBox(correction);
    Views.load(this);
    claim.setText(Controls.removed(assumption.text()));
    Views.show(holds, assumption.source() == Notes.Source.GUESSED);
    holds.setOnAction(_ -> onTick.accept(holds.isSelected()));
    flipsWhen.setText(Controls.removed(Messages.get("assumption.flips", assumption.flipsWhen())));
    cheapestCheck.setText(Controls.removed(Messages.get("assumption.check", assumption.check())));
    getChildren().add(editor);
  }

  void showChecked(boolean isChecked) {
    holds.setSelected(isChecked);
    origin.setText(
        isChecked
            ? Messages.get("assumption.checked")
            : switch (source) {
              case GIVEN -> Messages.get("assumption.given");
              case ATTACHMENT -> Messages.get("assumption.attachment");
              case GUESSED -> Messages.get("assumption.guessed");
            });
    Views.flag(origin, "major", source == Notes.Source.GUESSED && !isChecked);
  }

  @FXML
  void correct() {
    editor.toggle();
  }
}
