package dev.consilium.desktop.composer;

import static java.util.stream.Collectors.joining;

import dev.consilium.PanelRequest;
import dev.consilium.RoomRequest;
import dev.consilium.Setup;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.models.Connection;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.Seat;
import dev.consilium.settings.Setting;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The row of choices under the problem: who sits, for how long, and on which provider. */
final class PanelOptions extends HBox {
  /** The choices at one moment, safe to use off the UI thread. */
  record Chosen(
      @Nullable String experts, int rounds, String threshold, String provider, boolean team) {
    RoomRequest question(String text) {
      return provider.isEmpty() ? RoomRequest.of(text) : RoomRequest.of(text).provider(provider);
    }

    PanelRequest request(String problem) {
      PanelRequest request =
          PanelRequest.of(problem).rounds(rounds).threshold(threshold).team(team);
      Optional.ofNullable(experts).ifPresent(request::experts);
      return provider.isEmpty() || team ? request : request.provider(provider);
    }
  }

  private final Desk desk;
  private final ExpertPicker experts;
  private final MenuButton rules = menu("rules");
  private final MenuButton providers = menu("providers");
  private final ToggleButton team =
      new ToggleButton(Messages.get("composer.team"), new FontIcon(Feather.USERS));
  private final Choice<Integer> rounds;
  private final Choice<String> threshold;
  private final StringProperty provider = new SimpleStringProperty("");
  private String usualProvider = "";
  private @Nullable RunSpec inherited;
  private @Nullable Choice<String> providerChoice;

  PanelOptions(Desk desk, Runnable onChange) {
    this.desk = desk;
    experts = new ExpertPicker(() -> desk.consilium().experts().catalog());
    rounds =
        new Choice<>(
            rules,
            Messages.get("composer.rounds"),
            IntStream.rangeClosed(1, PanelRequest.MOST_ROUNDS).boxed().toList(),
            1,
            count -> Words.count(count, "round"));
    threshold =
        new Choice<>(
            rules,
            Messages.get("composer.threshold"),
            List.of("60%", "70%", "80%", "90%", "100%"),
            "80%",
            Function.identity());
    team.setId("team");
    team.getStyleClass().add("option");
    team.setMinWidth(USE_PREF_SIZE);
    team.setTooltip(new Tooltip(Messages.get("composer.teamHint")));
    providers.disableProperty().bind(team.selectedProperty());
    setAlignment(Pos.CENTER_LEFT);
    getChildren().addAll(experts, rules, providers, team);
    for (javafx.beans.Observable choice :
        List.of(
            experts.chosen(),
            rounds.value(),
            threshold.value(),
            provider,
            team.selectedProperty())) {
      choice.subscribe(
          () -> {
            describe();
            onChange.run();
          });
    }
    describe();
  }

  private static MenuButton menu(String id) {
    MenuButton menu = Views.styled(new MenuButton(), "option");
    menu.setId(id);
    menu.setPopupSide(Side.TOP);
    menu.setMinWidth(USE_PREF_SIZE);
    return menu;
  }

  /** Reads which providers are set up; call when the settings have changed. */
  void refresh() {
    Setup setup = desk.consilium().setup();
    List<Connection> ready = setup.ready();
    usualProvider =
        setup
            .settings()
            .find(Setting.PROVIDER)
            .flatMap(setup.connections()::find)
            .or(() -> ready.stream().findFirst())
            .map(Connection::title)
            .orElse("");
    providers.getItems().clear();
    List<String> ids = Stream.concat(Stream.of(""), ready.stream().map(Connection::id)).toList();
    Choice<String> choice =
        new Choice<>(
            providers,
            Messages.get("welcome.vendor"),
            ids,
            ids.contains(provider.get()) ? provider.get() : "",
            id -> id.isEmpty() ? Messages.get("composer.usualProvider") : title(id));
    provider.bind(choice.value());
    providerChoice = choice;
    boolean canTeam = ready.stream().filter(Connection::takesKey).count() > 1;
    team.setSelected(team.isSelected() && canTeam);
    Views.show(team, canTeam);

    describe();
  }

  private void describe() {
    rules.setText(Words.count(rounds.value().get(), "round") + " · " + threshold.value().get());
    String usual =
        inherited == null
            ? usualProvider
            : inherited.routing().dealt().stream().map(this::title).collect(joining(", "));
    providers.setText(provider.get().isEmpty() ? Words.excerpt(usual, 20) : title(provider.get()));
  }

  /**
   * Starts from a session's last run. A provider chosen for other work must not carry over to it.
   */
  void inherit(@Nullable RunSpec last) {
    inherited = last;
    if (last != null) {
      seat(last.seats().stream().map(Seat::expert).toList());
      team.setSelected(false);
      Optional.ofNullable(providerChoice).ifPresent(choice -> choice.value().set(""));
    }
    describe();
  }

  boolean follows(RunSpec last) {
    return last.equals(inherited);
  }

  /** A quick consultation picks its own experts and has no rounds. */
  void setQuick(boolean quick) {
    Views.show(experts, !quick);
    Views.show(rules, !quick);
    team.setSelected(team.isSelected() && !quick);
    team.setDisable(quick);
  }

  List<Expert> seated() {
    return experts.chosen();
  }

  void seat(List<Expert> panel) {
    experts.chosen().setAll(panel);
  }

  Chosen chosen() {
    boolean samePanel =
        inherited != null && inherited.seats().stream().map(Seat::expert).toList().equals(seated());
    return new Chosen(
        samePanel ? null : experts.selection(),
        rounds.value().get(),
        threshold.value().get(),
        provider.get(),
        team.isSelected());
  }

  private String title(String connection) {
    return desk.consilium()
        .setup()
        .connections()
        .find(connection)
        .map(Connection::title)
        .orElse(connection);
  }
}
