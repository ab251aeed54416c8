package dev.consilium.desktop.composer;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.consilium.Setup;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.models.Connection;
import dev.consilium.seats.Routing;
import dev.consilium.settings.Setting;
import dev.consilium.support.Words;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Where a consultation runs: on the usual provider, a chosen one, or a team of them. */
final class ProviderViewModel {
  /** In place of a connection's id: that of the settings, or of the session that is followed. */
  static final String USUAL = "";

  private final Setup setup;
  private final Background background;
  private final Latest<List<Connection>> loading = new Latest<>();
  private final Latest<Boolean> teaming = new Latest<>();
  private final ObjectProperty<List<String>> choices = new SimpleObjectProperty<>(List.of(USUAL));
  private final StringProperty chosen = new SimpleStringProperty(USUAL);
  private final BooleanProperty team = new SimpleBooleanProperty();
  private final BooleanProperty canTeam = new SimpleBooleanProperty();
  private final StringProperty usual = new SimpleStringProperty("");
  private final ObjectProperty<List<String>> inherited = new SimpleObjectProperty<>(List.of());
  private final ObservableValue<String> label =
      Bindings.createStringBinding(this::describe, chosen, usual, inherited);

  ProviderViewModel(Setup setup, Background background) {
    this.setup = setup;
    this.background = background;
    // For the first paint: the settings in memory tell of all but a downloaded model.
    offer(
        setup.connections().all().stream()
            .filter(each -> each.isSetUp(setup.settings()))
            .sorted(comparing(each -> !each.isEstablished(setup.settings())))
            .toList());
    refresh();
  }

  void refresh() { // It may have to ask a gateway, which the list of providers does not wait for.
    teaming.fetch(setup::hasTeam, this::offerTeam, background.notices());
    loading.fetch(setup::ready, this::offer, background.notices());
  }

  private void offer(List<Connection> ready) {
    usual.set(
        setup
            .settings()
            .find(Setting.PROVIDER)
            .flatMap(setup.connections()::find)
            .or(() -> ready.stream().findFirst())
            .map(Connection::title)
            .orElse(""));
    choices.set(Stream.concat(Stream.of(USUAL), ready.stream().map(Connection::id)).toList());
    if (!choices.get().contains(chosen.get())) {
      chosen.set(USUAL);
    }
  }

  private void offerTeam(boolean possible) {
    canTeam.set(possible);
    team.set(team.get() && possible);
  }

  /** A provider that was chosen for other work must not carry over to a session. */
  void follow(Routing session) {
    inherited.set(session.dealt().stream().distinct().toList());
    team.set(false);
    chosen.set(USUAL);
  }

  void followNone() {
    inherited.set(List.of());
  }

  private String describe() {
    if (!chosen.get().equals(USUAL)) {
      return name(chosen.get());
    }
    return Words.excerpt(
        inherited.get().isEmpty()
            ? usual.get()
            : inherited.get().stream().map(this::name).collect(joining(", ")),
        20);
  }

  String name(String choice) {
    return choice.equals(USUAL)
        ? Messages.get("composer.usualProvider")
        : setup.connections().find(choice).map(Connection::title).orElse(choice);
  }

  ObservableValue<List<String>> choices() {
    return choices;
  }

  StringProperty chosen() {
    return chosen;
  }

  BooleanProperty team() {
    return team;
  }

  ObservableValue<Boolean> canTeam() {
    return canTeam;
  }

  ObservableValue<String> label() {
    return label;
  }
}
