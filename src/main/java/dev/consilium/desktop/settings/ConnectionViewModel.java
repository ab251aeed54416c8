package dev.consilium.desktop.settings;

import static java.util.stream.Collectors.joining;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.Checkup;
import dev.consilium.models.Connection;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One hosted connection in Settings: its fields, its list of models, and its test. */
final class ConnectionViewModel {
  record Row(String name, SettingField field) {}

  final Connection connection;
  final ObservableList<String> models = FXCollections.observableArrayList();
  final ObjectProperty<Feedback> result = new SimpleObjectProperty<>(Feedback.note(""));

  /** Empty if it takes none. */
  final Optional<SettingField> key;

  final SettingField url;
  final SettingField model;

  /** Every field, the one that sets it up first. */
  final List<Row> rows = new ArrayList<>();

  private final Setup setup;
  private final SettingFields fields;
  private final Latest<List<String>> listing = new Latest<>();
  private final Latest<Checkup> checking = new Latest<>();

  ConnectionViewModel(Connection connection, Setup setup, SettingFields fields) {
    this.connection = connection;
    this.setup = setup;
    this.fields = fields;
    key =
        connection.takesKey() ? Optional.of(fields.key(connection.keySetting())) : Optional.empty();
    url = fields.line(connection.urlSetting(), connection.defaultUrl());
    boolean deploys = connection.deploymentVariable() != null;
    model =
        fields.model(
            connection.modelSetting(), deploys ? "" : Messages.get("settings.usualModels"), models);
    key.ifPresent(field -> rows.add(new Row(Messages.get("settings.key"), field)));
    connection
        .addressParts()
        .forEach(
            part ->
                rows.add(new Row(Messages.get("settings.region"), fields.line(part, "us-east-1"))));
    rows.add(
        connection.defaultUrl().isEmpty() ? 0 : rows.size(),
        new Row(Messages.get("settings.url"), url));
    rows.add(
        new Row(
            deploys ? Messages.get("settings.deployment") : Messages.get("settings.model"), model));
    if (connection.isOwn()) {
      rows.add(
          new Row(
              Messages.get("settings.format"),
              fields.choice(connection.formatSetting(), Messages.get("settings.usualFormat"))));
      // Headers often hold a credential.
      rows.add(
          new Row(
              Messages.get("settings.headers"),
              fields.key(connection.headersSetting(), Messages.get("settings.headersHint"))));
      rows.add(
          new Row(
              Messages.get("settings.free"),
              fields.choice(connection.freeSetting(), Messages.get("settings.usualFree"))));
    }
  }

  /** Makes a few small calls, with the fields as they are typed. */
  void test() {
    Map<String, String> changes = fields.changes();
    result.set(Feedback.checking());
    listing.fetch(() -> setup.models(connection, changes), models::setAll, _ -> {});
    checking.fetch(
        () -> setup.check(connection, changes),
        checkup -> result.set(feedback(checkup)),
        message -> result.set(Feedback.failure(message)));
  }

  private static Feedback feedback(Checkup checkup) {
    String lines =
        checkup.results().stream()
            .map(
                each ->
                    Words.line(
                        (each.passed() ? "✓ " : "✗ ") + each.subject() + ": " + each.detail()))
            .collect(joining("\n"));
    return checkup.passed()
        ? Feedback.success(Messages.get("settings.passed", checkup.bill().cost()) + "\n" + lines)
        : Feedback.failure(lines);
  }

  /**
   * For a look that the user did not ask for: it costs nothing, and no key goes to an address that
   * was never saved.
   */
  void listAsSaved() {
    result.set(Feedback.checking());
    listing.fetch(
        () -> setup.models(connection, Map.of()),
        found -> {
          models.setAll(found);
          result.set(
              found.isEmpty()
                  ? Feedback.note("")
                  : Feedback.success(
                      Messages.get("settings.works", Words.count(found.size(), "model"))));
        },
        message -> result.set(Feedback.failure(message)));
  }

  /** Whether anything of it is saved or typed. */
  boolean isBegun() {
    return rows.stream().anyMatch(row -> row.field().isFilled());
  }

  /** Empties its fields, so that saving removes it. */
  void clear() {
    rows.forEach(row -> row.field().clear());
    result.set(Feedback.note(""));
  }

  /** Its models as a seat names them. */
  Stream<String> qualifiedModels() {
    return models.stream().map(name -> connection.id() + "/" + name);
  }
}
