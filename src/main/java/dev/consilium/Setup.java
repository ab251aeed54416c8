package dev.consilium;

import dev.consilium.models.Checkup;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Tiers;
import dev.consilium.models.embedded.DownloadListener;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.planning.Admissions;
import dev.consilium.planning.ConnectionCheck;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.UsualRun;
import dev.consilium.seats.Preset;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Settings, providers and the embedded model: the part of the API that first runs need. */
public final class Setup {
  /** A model server on this computer, with the settings that make Consilium use it. */
  public record Server(String name, List<String> models, Map<String, String> settings) {}

  /** Earlier versions stay open for the runs that started under them. */
  private final List<ModelAccess> versions = new CopyOnWriteArrayList<>();

  private final Admissions admissions;

  Setup(Settings settings, Admissions admissions) {
    this.admissions = admissions;
    versions.add(new ModelAccess(settings));
  }

  /** Picks up any edit to {@code .env}, from this process or another, and any server now up. */
  synchronized ModelAccess access() {
    Settings now = settings().reloaded();
    if (!now.equals(settings())) {
      versions.add(new ModelAccess(now));
    }
    versions.getLast().hosted().forgetGuesses();
    return versions.getLast();
  }

  public Settings settings() {
    return versions.getLast().settings();
  }

  /**
   * Writes to {@code .env}; an empty value removes its setting. Nothing is written if one is
   * invalid.
   */
  public void save(Map<String, String> changes) {
    Settings proposed = settings().with(changes);
    Setting.ALL.forEach(proposed::find);
    try (ModelAccess trial = new ModelAccess(proposed)) {
      trial.defaultConnection();
      // A key that is exported for some other program must not stand in the way.
      trial
          .hosted()
          .validate(
              each ->
                  each.established()
                      || Stream.of(
                              each.urlSetting(),
                              each.keySetting(),
                              each.headersSetting(),
                              each.freeSetting(),
                              each.formatSetting())
                          .map(Setting::name)
                          .anyMatch(changes::containsKey));
      trial.local().chosen();
    }
    settings().save(changes);
    access();
  }

  /** Every connection, set up or not. */
  public Connections connections() {
    return versions.getLast().connections();
  }

  /** The connections that are set up, in the order in which the default is chosen. */
  public List<Connection> ready() {
    return access().ready();
  }

  public Optional<Connection> defaultConnection() {
    return access().defaultConnection();
  }

  /** The experts' model and the chair's, where no seat has its own. */
  public List<ModelRef> defaultModels(Connection connection) {
    Tiers tiers = access().tiers(connection, Preset.BALANCED);
    return List.of(connection.model(tiers.expert()), connection.model(tiers.chair()));
  }

  /** Whether team mode would work. It may ask a gateway for its list. */
  public boolean hasTeam() {
    try {
      return access().hasTeam();
    } catch (InputException _) {
      return false;
    }
  }

  /** The chat models of every connection that is set up and answers. It costs nothing. */
  public List<ModelRef> offered() {
    ModelAccess models = access();
    return models.ready().stream()
        .flatMap(connection -> offered(models, connection).stream().map(connection::model))
        .distinct()
        .toList();
  }

  private static List<String> offered(ModelAccess models, Connection connection) {
    try {
      List<String> listed =
          connection.isEmbedded() ? List.of() : models.hosted().available(connection);
      return listed.isEmpty() ? models.tiers(connection, Preset.BALANCED).names() : listed;
    } catch (InputException | ModelFailure _) {
      return List.of();
    }
  }

  /**
   * A provider's own list of models, under settings that need not be saved yet. It proves the key
   * and the address, and costs nothing.
   */
  public List<String> models(Connection connection, Map<String, String> unsaved) {
    try (ModelAccess trial = new ModelAccess(settings().with(unsaved))) {
      trial.hosted().requireKey(connection);
      return trial.hosted().available(connection);
    }
  }

  /**
   * Makes one small real call of each kind that a run needs, under settings that need not be saved
   * yet.
   */
  public Checkup check(Connection connection, Map<String, String> unsaved)
      throws InterruptedException {
    try (ModelAccess trial = new ModelAccess(settings().with(unsaved))) {
      return new ConnectionCheck(trial, admissions).of(connection);
    }
  }

  /** Looks for Ollama and LM Studio where the settings, or their defaults, say that they are. */
  public List<Server> findServers() {
    Connection ollama = connections().named("ollama");
    String url =
        settings()
            .find(ollama.urlSetting())
            .or(() -> settings().find(Setting.OLLAMA_URL))
            .orElse(ollama.defaultUrl());
    return Stream.concat(
            probe(ollama.title(), ollama, url),
            probe("LM Studio", Connections.own("LMSTUDIO"), settings().get(Setting.LM_STUDIO_URL)))
        .toList();
  }

  private Stream<Server> probe(String name, Connection connection, String url) {
    // Under settings of its own, so that no key is offered to whatever listens there.
    try (ModelAccess bare =
        new ModelAccess(settings().only(Map.of(connection.urlSetting().name(), url)))) {
      List<String> models = bare.hosted().served(connection);
      return models.stream()
          .limit(1)
          .map(
              first ->
                  new Server(
                      name,
                      models,
                      Map.of(
                          Setting.PROVIDER.name(),
                          connection.id(),
                          connection.urlSetting().name(),
                          url,
                          connection.modelSetting().name(),
                          first)));
    } catch (ModelFailure _) {
      return Stream.empty();
    }
  }

  public LocalModel localModel() {
    return access().local().chosen();
  }

  public boolean isInstalled(LocalModel model) {
    return access().local().isInstalled(model);
  }

  /** Downloads a model that the user has agreed to. Interrupting the thread pauses it. */
  public void install(LocalModel model, DownloadListener listener) throws InterruptedException {
    access().local().install(model, listener);
  }

  /** How long three experts and one round are likely to take with this model on this computer. */
  public Optional<Duration> usualTime(LocalModel model) {
    return access().local().time(model, UsualRun.usage());
  }

  void close() {
    versions.forEach(ModelAccess::close);
  }
}
