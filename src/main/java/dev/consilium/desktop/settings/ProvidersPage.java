package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The default connection, each hosted one, and the embedded model. */
final class ProvidersPage extends Form {
  @FXML private SettingBox providerBox;
  @FXML private VBox connections;
  @FXML private Label localTitle;

  ProvidersPage(SettingsViewModel model, Runnable onLocalModelReady) {
    Views.load(this);
    providerBox.bind(model.provider);
    model.connections.forEach(each -> connections.getChildren().add(new ConnectionSection(each)));
    localTitle.setText(model.localModel.title());
    getChildren().add(new LocalModelBox(model.localModel, onLocalModelReady));
  }
}
