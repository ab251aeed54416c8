package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import java.util.HashMap;
import java.util.Map;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The default connection and team, the hosted connections, and the embedded model. */
final class ProvidersPage extends Form {
  @FXML private SettingBox providerBox;
  @FXML private SettingBox teamBox;
  @FXML private MenuButton addService;
  @FXML private TextField connectionName;
  @FXML private FeedbackLabel naming;
  @FXML private VBox connections;
  @FXML private Label localTitle;

  private final ConnectionsViewModel model;
  private final Map<ConnectionViewModel, ConnectionSection> sections = new HashMap<>();

  ProvidersPage(SettingsViewModel settings, Runnable onLocalModelReady) {
    model = settings.connections;
    Views.load(this);
    providerBox.bind(settings.provider);
    teamBox.bind(settings.team);
    connectionName.textProperty().bindBidirectional(model.newName);
    naming.bind(model.naming);
    model.shown.subscribe(this::list);
    list();
    localTitle.setText(settings.localModel.title());
    getChildren().add(new LocalModelBox(settings.localModel, onLocalModelReady));
  }

  private void list() {
    connections
        .getChildren()
        .setAll(
            model.shown.stream()
                .map(
                    each ->
                        sections.computeIfAbsent(
                            each, _ -> new ConnectionSection(each, () -> model.remove(each))))
                .toList());
    addService
        .getItems()
        .setAll(
            model.others().stream()
                .map(each -> Views.item(each.connection.title(), () -> model.show(each)))
                .toList());
  }

  @FXML
  void addOwn() {
    model.addOwn();
  }
}
