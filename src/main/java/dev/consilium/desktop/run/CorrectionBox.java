package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Where an assumption is rewritten. It starts hidden unless a correction has been begun. */
final class CorrectionBox extends HBox {
  @FXML private TextField correctionText;
  @FXML private Button reconsider;

  CorrectionBox(SteeringViewModel.Correction correction) {
    Views.load(this);
    correctionText.textProperty().bindBidirectional(correction.text());
    correctionText.setOnAction(_ -> reconsider.fire());
    reconsider.disableProperty().bind(correction.hasNothingToSend());
    reconsider.textProperty().bind(correction.action());
    reconsider.setOnAction(_ -> correction.send().run());
    Views.show(this, correction.isBegun());
  }

  void toggle() {
    Views.show(this, !isVisible());
    correctionText.requestFocus();
  }
}
