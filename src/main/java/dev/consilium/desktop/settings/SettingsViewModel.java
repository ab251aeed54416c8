package dev.consilium.desktop.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.repository.StandingContext;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.settings.Spending;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * Everything in {@code .env} that has a control, and the user's standing context. Only what was
 * changed is written.
 */
final class SettingsViewModel {
  /** What must be read from files before there is a form. */
  record Stored(
      Settings settings,
      List<Connection> ready,
      List<Expert> experts,
      ContextViewModel.Stored context) {
    /** Not for the UI thread. */
    static Stored read(Setup setup, ExpertLibrary library) {
      // First, since it also picks up any edit to the file.
      List<Connection> ready = setup.ready();
      StandingContext standing = new StandingContext(setup.settings().home());
      return new Stored(
          setup.settings(),
          ready,
          library.catalog().experts(),
          ContextViewModel.Stored.read(standing, standing.own()));
    }
  }

  record SeatModel(String seat, SettingField field) {}

  final Unsaved unsaved;
  final StringProperty problem = new SimpleStringProperty("");

  final SettingField provider;
  final SettingField team;
  final ConnectionsViewModel connections;
  final LocalModelViewModel localModel;

  final SettingField effort;
  final SettingField chairModel;
  final List<SeatModel> expertModels;

  final SettingField costPerRun;
  final SettingField costPerDay;
  final SettingField runsPerHour;
  final SettingField runsPerDay;
  final SettingField prices;
  final StringProperty spent = new SimpleStringProperty("");

  final SettingField mcpSessions;
  final SettingField mcpRoots;
  final SettingField theme;

  final ContextViewModel context;

  private final Settings settings;
  private final Setup setup;
  private final Background background;
  private final SettingFields fields;

  SettingsViewModel(
      Stored stored,
      Setup setup,
      Supplier<Spending> spending,
      Drafts drafts,
      Background background) {
    this.setup = setup;
    this.background = background;
    settings = stored.settings();
    unsaved = new Unsaved(drafts, "settings");
    fields = new SettingFields(settings, unsaved);

    Connections registry = Connections.of(settings.with(typed(drafts.form("settings"))));
    provider = fields.choice(Setting.PROVIDER, Messages.get("settings.firstSetUp"), registry.ids());
    team = fields.line(Setting.TEAM, Messages.get("settings.usualTeam"));
    connections = new ConnectionsViewModel(registry, stored.ready(), setup, fields);
    localModel = new LocalModelViewModel(setup, background);

    String usualSeat = Messages.get("settings.usualSeat");
    effort = fields.choice(Setting.EFFORT, Messages.get("settings.usualEffort"));
    chairModel = fields.model(Setting.CHAIR_MODEL, usualSeat, connections.models);
    expertModels = stored.experts().stream().map(expert -> seatOf(expert, usualSeat)).toList();

    costPerRun = fields.number(Setting.MAX_COST);
    costPerDay = fields.number(Setting.MAX_COST_PER_DAY);
    runsPerHour = fields.number(Setting.MAX_PER_HOUR);
    runsPerDay = fields.number(Setting.MAX_PER_DAY);
    prices = fields.line(Setting.PRICES, examplePrice(registry));

    mcpSessions = fields.choice(Setting.MCP_READS_ALL, Messages.get("settings.mcpOwn"));
    mcpRoots =
        fields.line(Setting.MCP_ROOTS, Messages.get("settings.mcpRootsHint", File.pathSeparator));
    theme = fields.choice(Setting.THEME, Messages.get("settings.systemTheme"));

    context = new ContextViewModel(stored.context(), unsaved);

    background.fetch(spending::get, this::showSpending, spent::set);
  }

  /** A connection whose address was emptied must still be there to be removed. */
  private static Map<String, String> typed(Map<String, String> form) {
    Map<String, String> typed = new HashMap<>(form);
    typed.values().removeIf(String::isBlank);
    return typed;
  }

  private SeatModel seatOf(Expert expert, String usual) {
    String hint = requireNonNullElse(expert.model(), usual);
    return new SeatModel(
        expert.label(), fields.model(expert.modelSetting(), hint, connections.models));
  }

  /** Prices are most often missing where any server can stand in. */
  private static String examplePrice(Connections registry) {
    Connection example =
        registry.all().stream()
            .filter(Connection::hasStandIns)
            .findFirst()
            .orElse(registry.all().getFirst());
    return example.id() + "/my-model=0.50/1.50";
  }

  private void showSpending(Spending spending) {
    spent.set(
        Messages.get(
            "settings.used",
            Words.count(spending.lastDay(), "paid consultation"),
            Words.dollars(spending.dollars())));
  }

  /** What an MCP client needs in order to start the server on this home folder. */
  String mcpConfiguration() {
    ObjectNode config = Json.MAPPER.createObjectNode();
    ObjectNode server =
        config
            .putObject("mcpServers")
            .putObject("consilium")
            .put("command", System.getProperty("consilium.launcher", "consult"));
    server.putArray("args").add("mcp");
    if (settings.isOverridden(Setting.HOME)) {
      server.putObject("env").put(Setting.HOME.name(), settings.home().root().toString());
    }
    return config.toPrettyString();
  }

  String fileNote() {
    return Messages.get("settings.file", settings.home().envFile());
  }

  /** If anything is invalid, nothing is written and {@link #problem} says why. */
  void save(Runnable onSaved) {
    Optional<String> refusal = context.refusal();
    if (refusal.isPresent()) {
      problem.set(refusal.get());
      return;
    }
    Map<String, String> changes = fields.changes();
    Runnable writeContext = context.writing();
    Runnable used = unsaved.onceUsed();
    background.fetch(
        () -> {
          setup.save(changes);
          writeContext.run();
          return true;
        },
        _ -> {
          used.run();
          onSaved.run();
        },
        problem::set);
  }
}
