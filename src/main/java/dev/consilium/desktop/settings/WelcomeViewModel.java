package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The three ways to a first model: a key, a server that is running, or a download. */
final class WelcomeViewModel {
  /** The name under which a pasted key is kept in memory. */
  static final String KEY = "key";

  static final Connection GATEWAY = Connections.own("GATEWAY");

  final List<Connection> vendors;
  final ObjectProperty<Connection> vendor = new SimpleObjectProperty<>();
  final StringProperty key = new SimpleStringProperty("");
  final StringProperty address = new SimpleStringProperty("");
  final BooleanBinding needsAddress = vendor.isEqualTo(GATEWAY);

  /** A gateway needs its address, and may want no key. */
  final ObservableValue<Boolean> isIncomplete =
      Bindings.createBooleanBinding(
          () -> (needsAddress.get() ? address : key).get().isBlank(), needsAddress, address, key);

  final ObjectProperty<Feedback> keyStatus =
      new SimpleObjectProperty<>(Feedback.note(Messages.get("welcome.keyNote")));

  final ObservableList<Setup.Server> servers = FXCollections.observableArrayList();
  final BooleanProperty searching = new SimpleBooleanProperty();
  final BooleanBinding foundNoServer = searching.not().and(Bindings.isEmpty(servers));

  final LocalModelViewModel localModel;

  private final Setup setup;
  private final Background background;
  private final Runnable onReady;
  private final Unsaved unsaved;
  private final Latest<List<Setup.Server>> search = new Latest<>();

  WelcomeViewModel(Setup setup, Drafts drafts, Background background, Runnable onReady) {
    this.setup = setup;
    this.background = background;
    this.onReady = onReady;
    vendors =
        Stream.concat(
                setup.connections().all().stream().filter(Connection::needsOnlyKey),
                Stream.of(GATEWAY))
            .toList();
    vendor.set(vendors.getFirst());
    // A gateway's key may look like anyone's.
    key.subscribe(
        text ->
            setup
                .connections()
                .ofKey(text.strip())
                .filter(known -> vendors.contains(known) && !needsAddress.get())
                .ifPresent(vendor::set));
    unsaved = new Unsaved(drafts, "welcome");
    unsaved.keepLine("address", address);
    if (!address.get().isEmpty()) {
      vendor.set(GATEWAY);
    }
    unsaved.keepKey(KEY, key);
    localModel = new LocalModelViewModel(setup, background);
    findServers();
  }

  /** Saves the key only if its vendor accepts it. */
  void useKey() {
    Connection connection = vendor.get();
    Map<String, String> change =
        new HashMap<>(Map.of(connection.keySetting().name(), key.get().strip()));
    if (needsAddress.get()) {
      change.put(connection.urlVariable(), address.get().strip());
    }
    Runnable used = unsaved.onceUsed();
    keyStatus.set(Feedback.checking());
    background.fetch(
        () -> {
          List<String> models = setup.models(connection, change);
          setup.save(change);
          return models;
        },
        _ -> {
          used.run();
          onReady.run();
        },
        message -> keyStatus.set(Feedback.failure(message)));
  }

  void findServers() {
    searching.set(true);
    servers.clear();
    search.fetch(
        setup::findServers,
        found -> {
          servers.setAll(found);
          searching.set(false);
        },
        message -> {
          searching.set(false);
          background.notices().accept(message);
        });
  }

  static String offerOf(Setup.Server server) {
    return Messages.get(
        "welcome.useServer", server.name(), Words.excerpt(server.models().getFirst(), 28));
  }

  void useServer(Setup.Server server) {
    background.perform(() -> setup.save(server.settings()), onReady);
  }
}
