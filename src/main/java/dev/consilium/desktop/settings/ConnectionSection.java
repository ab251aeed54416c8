package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One connection's rows, under a heading with its test. */
final class ConnectionSection extends VBox {
  @FXML private Label connectionTitle;
  @FXML private Button remove;
  @FXML private Button test;
  @FXML private FeedbackLabel testResult;

  ConnectionSection(ConnectionViewModel model, Runnable onRemove) {
    Views.load(this);
    connectionTitle.setText(model.connection.title());
    test.setId("test-" + model.connection.id());
    test.setOnAction(_ -> model.test());
    remove.setId("remove-" + model.connection.id());
    remove.setOnAction(_ -> onRemove.run());
    testResult.bind(model.result);
    testResult
        .textProperty()
        .subscribe(text -> Views.show(testResult.getParent(), !text.isEmpty()));
    for (ConnectionViewModel.Row row : model.rows) {
      SettingBox box = new SettingBox();
      box.bind(row.field());
      getChildren().add(getChildren().size() - 1, new Form.Row(row.name(), box));
    }
  }
}
