package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.models.Connection;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The first page when no provider is set up. */
public final class Welcome extends ScrollPane {
  /** The name of a pasted key among {@link Drafts#keys}. */
  public static final String KEY = WelcomeViewModel.KEY;

  @FXML private ComboBox<Connection> vendor;
  @FXML private PasswordField key;
  @FXML private TextField address;
  @FXML private Button useKey;
  @FXML private FeedbackLabel keyStatus;
  @FXML private Label searching;
  @FXML private HBox servers;
  @FXML private HBox noServer;
  @FXML private VBox embedded;

  private final WelcomeViewModel model;

  /** {@code onReady} runs once a way to a model has been saved. */
  public Welcome(Setup setup, Drafts drafts, Background background, Runnable onReady) {
    model = new WelcomeViewModel(setup, drafts, background, onReady);
    Views.load(this);
    vendor.setConverter(new Titles());
    vendor.getItems().setAll(model.vendors);
    vendor.valueProperty().bindBidirectional(model.vendor);
    address.textProperty().bindBidirectional(model.address);
    model.needsAddress.subscribe(needed -> Views.show(address, needed));
    key.textProperty().bindBidirectional(model.key);
    useKey.disableProperty().bind(model.isIncomplete);
    keyStatus.bind(model.keyStatus);
    model.searching.subscribe(shown -> Views.show(searching, shown));
    model.foundNoServer.subscribe(shown -> Views.show(noServer, shown));
    model.servers.subscribe(
        () -> servers.getChildren().setAll(model.servers.stream().map(this::offer).toList()));
    embedded.getChildren().add(new LocalModelBox(model.localModel, onReady));
    Platform.runLater(key::requestFocus);
  }

  private Button offer(Setup.Server server) {
    return Views.button(WelcomeViewModel.offerOf(server), () -> model.useServer(server), "small");
  }

  @FXML
  void useKey() {
    model.useKey();
  }

  @FXML
  void findServers() {
    model.findServers();
  }

  private static final class Titles extends StringConverter<Connection> {
    @Override
    public String toString(@Nullable Connection connection) {
      return connection == null
          ? ""
          : connection.isOwn() ? Messages.get("welcome.gateway") : connection.title();
    }

    @Override
    public Connection fromString(String title) {
      throw new UnsupportedOperationException("The list cannot be typed into");
    }
  }
}
