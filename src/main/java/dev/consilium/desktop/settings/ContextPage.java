package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;

/** The editor of a standing context, under a line that says whose it is. */
final class ContextPage extends Form {
  @FXML private Label lead;
  @FXML private TextArea context;
  @FXML private FeedbackLabel contextStatus;

  ContextPage(ContextViewModel model, String explanation) {
    Views.load(this);
    lead.setText(explanation);
    context.textProperty().bindBidirectional(model.text);
    context.setDisable(!model.isEditable());
    Views.letTabLeave(context);
    contextStatus.bind(model.status);
  }

  void focus() {
    context.requestFocus();
    context.end();
  }
}
