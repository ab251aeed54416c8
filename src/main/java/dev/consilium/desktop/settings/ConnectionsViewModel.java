package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The hosted connections in Settings: those in use or begun, and the way to another. */
final class ConnectionsViewModel {
  final List<ConnectionViewModel> all = new ArrayList<>();
  final ObservableList<ConnectionViewModel> shown = FXCollections.observableArrayList();

  /** Every listed model, as a seat names it. */
  final ObservableList<String> models = FXCollections.observableArrayList();

  final StringProperty newName = new SimpleStringProperty("");
  final ObjectProperty<Feedback> naming = new SimpleObjectProperty<>(Feedback.note(""));

  private final Setup setup;
  private final SettingFields fields;

  /** {@code registry} includes any of the user's own that are typed and not yet saved. */
  ConnectionsViewModel(
      Connections registry, List<Connection> ready, Setup setup, SettingFields fields) {
    this.setup = setup;
    this.fields = fields;
    registry.all().stream().filter(each -> !each.isEmbedded()).forEach(this::create);
    all.stream()
        .filter(each -> ready.contains(each.connection) || each.isBegun())
        .forEach(shown::add);
    all.stream()
        .filter(each -> ready.contains(each.connection))
        .forEach(ConnectionViewModel::listAsSaved);
  }

  private ConnectionViewModel create(Connection connection) {
    ConnectionViewModel created = new ConnectionViewModel(connection, setup, fields);
    created.models.subscribe(
        () -> models.setAll(all.stream().flatMap(ConnectionViewModel::qualifiedModels).toList()));
    all.add(created);
    return created;
  }

  List<ConnectionViewModel> others() {
    return all.stream().filter(each -> !shown.contains(each)).toList();
  }

  /** It goes first, next to the control that added it. */
  void show(ConnectionViewModel connection) {
    if (!shown.contains(connection)) {
      shown.addFirst(connection);
    }
  }

  /** One of the user's own, under the name that is typed. */
  void addOwn() {
    try {
      Connection own = Connections.own(Connection.variableName(newName.get()));
      show(
          all.stream()
              .filter(each -> each.connection.id().equals(own.id()))
              .findFirst()
              .orElseGet(() -> create(own)));
      newName.set("");
      naming.set(Feedback.note(""));
    } catch (InputException e) {
      naming.set(Feedback.failure("" + e.getMessage()));
    }
  }

  void remove(ConnectionViewModel connection) {
    connection.clear();
    shown.remove(connection);
  }
}
