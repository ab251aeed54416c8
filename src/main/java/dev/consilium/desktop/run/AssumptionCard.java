package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Notes;
import dev.consilium.support.Controls;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One assumption: where it came from, what would overturn it, and a way to correct it. */
final class AssumptionCard extends VBox {
  @FXML private Label claim;
  @FXML private Label origin;
  @FXML private Label flipsWhen;
  @FXML private Label cheapestCheck;

  private final CorrectionBox editor;

  AssumptionCard(Notes.Assumption assumption, SteeringViewModel.Correction correction) {
    editor = new CorrectionBox(correction);
    Views.load(this);
    claim.setText(Controls.removed(assumption.text()));
    origin.setText(
        switch (assumption.source()) {
          case GIVEN -> Messages.get("assumption.given");
          case ATTACHMENT -> Messages.get("assumption.attachment");
          case GUESSED -> Messages.get("assumption.guessed");
        });
    Views.flag(origin, "major", assumption.source() == Notes.Source.GUESSED);
    flipsWhen.setText(Controls.removed(Messages.get("assumption.flips", assumption.flipsWhen())));
    cheapestCheck.setText(Controls.removed(Messages.get("assumption.check", assumption.check())));
    getChildren().add(editor);
  }

  @FXML
  void correct() {
    editor.toggle();
  }
}
