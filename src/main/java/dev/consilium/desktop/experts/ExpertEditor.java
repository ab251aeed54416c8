package dev.consilium.desktop.experts;

import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The fields of one expert. */
final class ExpertEditor extends VBox {
  @FXML private TextField expertTitle;
  @FXML private TextField expertLabel;
  @FXML private TextField expertTags;
  @FXML private TextField expertModel;
  @FXML private TextArea brief;

  ExpertEditor(ExpertViewModel model) {
    Views.load(this);
    expertTitle.textProperty().bindBidirectional(model.title);
    expertLabel.textProperty().bindBidirectional(model.label);
    expertTags.textProperty().bindBidirectional(model.tags);
    expertModel.textProperty().bindBidirectional(model.model);
    brief.textProperty().bindBidirectional(model.brief);
    Views.letTabLeave(brief);
  }
}
