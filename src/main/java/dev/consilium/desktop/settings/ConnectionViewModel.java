package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.Connection;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One hosted connection in Settings: its fields, and the test that lists its models. */
final class ConnectionViewModel {
  final Connection connection;
  final ObservableList<String> models = FXCollections.observableArrayList();
  final ObjectProperty<Feedback> result = new SimpleObjectProperty<>(Feedback.note(""));

  /** Empty if it takes none. */
  final Optional<SettingField> key;

  final SettingField url;
  final SettingField model;

  private final Setup setup;
  private final SettingFields fields;
  private final Latest<List<String>> listing = new Latest<>();

  ConnectionViewModel(Connection connection, Setup setup, SettingFields fields) {
    this.connection = connection;
    this.setup = setup;
    this.fields = fields;
    key =
        connection.takesKey() ? Optional.of(fields.key(connection.keySetting())) : Optional.empty();
    url = fields.line(connection.urlSetting(), connection.defaultUrl());
    model = fields.model(connection.modelSetting(), Messages.get("settings.usualModels"), models);
  }

  /** Tests it as it is typed. */
  void test() {
    testWith(fields.changes());
  }

  /** For a test that the user did not ask for: no key goes to an address that was never saved. */
  void testAsSaved() {
    testWith(Map.of());
  }

  private void testWith(Map<String, String> changes) {
    result.set(Feedback.checking());
    listing.fetch(
        () -> setup.models(connection, changes),
        found -> {
          models.setAll(found);
          result.set(
              Feedback.success(Messages.get("settings.works", Words.count(found.size(), "model"))));
        },
        message -> result.set(Feedback.failure(message)));
  }

  /** Its models as a seat names them. */
  Stream<String> qualifiedModels() {
    return models.stream().map(name -> connection.id() + "/" + name);
  }
}
