package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The first page when no provider is set up. */
public final class Welcome extends ScrollPane {
  public static final String KEY = "key";

  private static final List<Connection> VENDORS = Connections.KNOWN.takingKeys();

  @FXML private ComboBox<String> vendor;
  @FXML private PasswordField key;
  @FXML private Button useKey;
  @FXML private Label keyStatus;
  @FXML private HBox servers;
  @FXML private VBox embedded;

  private final Desk desk;
  private final Runnable onReady;
  private final Unsaved unsaved;

  public Welcome(Desk desk, Runnable onReady) {
    this.desk = desk;
    this.onReady = onReady;
    Views.load(this);
    VENDORS.forEach(connection -> vendor.getItems().add(connection.title()));
    vendor.getSelectionModel().selectFirst();
    key.textProperty()
        .subscribe(
            text ->
                Connections.KNOWN
                    .ofKey(text.strip())
                    .ifPresent(known -> vendor.setValue(known.title())));
    unsaved = desk.unsaved("welcome");
    unsaved.keep(KEY, key);
    useKey.disableProperty().bind(key.textProperty().map(String::isBlank));
    embedded.getChildren().add(new LocalModelBox(desk, onReady));
    findServers();
    Platform.runLater(key::requestFocus);
  }

  @FXML
  void useKey() {
    Connection connection = VENDORS.get(vendor.getSelectionModel().getSelectedIndex());
    Map<String, String> change = Map.of(connection.keySetting().name(), key.getText().strip());
    Runnable used = unsaved.onceUsed();
    keyStatus.getStyleClass().remove("error");
    keyStatus.setText(Messages.get("settings.testing"));
    desk.fetch(
        () -> {
          List<String> models = desk.consilium().setup().models(connection, change);
          desk.consilium().setup().save(change);
          return models;
        },
        _ -> {
          used.run();
          onReady.run();
        },
        message -> {
          keyStatus.setText(message);
          keyStatus.getStyleClass().add("error");
        });
  }

  private void findServers() {
    servers.getChildren().setAll(Views.label(Messages.get("settings.testing"), "quiet"));
    desk.fetch(
        desk.consilium().setup()::findServers,
        found -> {
          servers.getChildren().clear();
          for (Setup.Server server : found) {
            String text =
                Messages.get(
                    "welcome.useServer",
                    server.name(),
                    Words.excerpt(server.models().getFirst(), 28));
            servers
                .getChildren()
                .add(
                    Views.button(
                        text,
                        () ->
                            desk.perform(
                                () -> desk.consilium().setup().save(server.settings()), onReady),
                        "small"));
          }
          if (found.isEmpty()) {
            servers
                .getChildren()
                .addAll(
                    Views.label(Messages.get("welcome.noServer"), "quiet"),
                    Views.button(Messages.get("welcome.lookAgain"), this::findServers, "small"));
          }
        });
  }
}
