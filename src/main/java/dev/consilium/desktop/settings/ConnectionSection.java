package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/**
 * One connection's rows. The test stands beside its key, or beside its address if it takes none.
 */
final class ConnectionSection extends VBox {
  @FXML private Label connectionTitle;
  @FXML private Form.Row testedRow;
  @FXML private SettingBox testedBox;
  @FXML private Button test;
  @FXML private FeedbackLabel testResult;
  @FXML private Form.Row urlRow;
  @FXML private SettingBox urlBox;
  @FXML private SettingBox modelBox;

  ConnectionSection(ConnectionViewModel model) {
    Views.load(this);
    connectionTitle.setText(model.connection.title());
    test.setId("test-" + model.connection.id());
    test.setOnAction(_ -> model.test());
    testResult.bind(model.result);
    testedBox.bind(model.key.orElse(model.url));
    if (model.key.isPresent()) {
      urlBox.bind(model.url);
    } else {
      testedRow.setName(urlRow.getName());
      getChildren().remove(urlRow);
    }
    modelBox.bind(model.model);
  }
}
