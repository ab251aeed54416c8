package dev.consilium.planning;

import static java.util.Comparator.comparing;

import dev.consilium.attachments.Attachments;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.Habits;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Bill;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Tiers;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.models.embedded.LocalModels;
import dev.consilium.models.http.HostedModels;
import dev.consilium.models.http.Network;
import dev.consilium.run.Material;
import dev.consilium.seats.Preset;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every model that one version of the settings can reach, hosted or embedded. */
public final class ModelAccess implements ModelSource, AutoCloseable {
  private final Settings settings;
  private final HostedModels hosted;
  private final LocalModels local;
  private final Connections connections;
  private final Network network;

  public ModelAccess(Settings settings) {
    this.settings = settings;
    connections = Connections.of(settings);
    network = new Network(settings);
    hosted = new HostedModels(connections, settings, network);
    local = new LocalModels(connections.embedded(), settings, network);
  }

  public Settings settings() {
    return settings;
  }

  public HostedModels hosted() {
    return hosted;
  }

  public LocalModels local() {
    return local;
  }

  public Connections connections() {
    return connections;
  }

  public boolean isEmbedded(ModelRef model) {
    return connections.of(model).isEmbedded();
  }

  /** The connections that are set up, with any newer kinds last. */
  public List<Connection> ready() {
    return connections.all().stream()
        .filter(
            each ->
                each.isSetUp(settings)
                    || (each.isEmbedded() && local.isInstalled(LocalModel.DEFAULT)))
        .sorted(comparing(each -> !each.isEstablished(settings)))
        .toList();
  }

  public Optional<Connection> defaultConnection() {
    return settings
        .find(Setting.PROVIDER)
        .map(connections::named)
        .or(() -> ready().stream().findFirst());
  }

  /**
   * The model in the settings, unless the run asks for a faster or better one and there is such.
   */
  public Tiers tiers(Connection connection, Preset preset) {
    if (connection.isEmbedded()) {
      return Tiers.of(List.of(local.chosen().name()));
    }
    Optional<Tiers> set =
        settings.find(connection.modelSetting()).map(name -> Tiers.of(List.of(name)));
    return (preset == Preset.BALANCED ? set : hosted.ranked(connection).or(() -> set))
        .orElseGet(() -> hosted.usual(connection));
  }

  boolean hasRankedModels(Connection connection) {
    return !connection.isEmbedded() && hosted.ranked(connection).isPresent();
  }

  /** Whether the settings make a team. It may ask a gateway for its list. */
  public boolean hasTeam() {
    Team team = new Team(this);
    return team.places(team.usual()).size() > 1;
  }

  /**
   * Throws an {@link InputException} if the model cannot be called, as far as that shows without
   * paying.
   */
  public void verify(ModelRef model) {
    if (!isEmbedded(model)) {
      hosted.verify(model);
    }
    var _ = open(model);
  }

  @Override
  public ModelTraits traits(ModelRef model) {
    return source(model).traits(model);
  }

  @Override
  public LanguageModel open(ModelRef model) {
    return source(model).open(model);
  }

  private ModelSource source(ModelRef model) {
    return isEmbedded(model) ? local : hosted;
  }

  @Override
  public void close() {
    network.close();
  }

  /** Where text goes when these models are used, as {@code provider@host}. */
  List<String> destinations(List<ModelRef> models) {
    return models.stream()
        .map(
            model ->
                model.connection() + "@" + (isEmbedded(model) ? "localhost" : hosted.host(model)))
        .distinct()
        .toList();
  }

  /** Names each of these models that looks like the user's own, and is not. */
  List<String> remoteNotes(List<ModelRef> models) {
    return models.stream()
        .filter(model -> !isEmbedded(model))
        .flatMap(
            model ->
                hosted
                    .remoteHost(model)
                    .map(
                        host -> model.name() + " runs at " + host + ", so your text is sent there.")
                    .stream())
        .toList();
  }

  Habits habits() {
    return new Habits(settings);
  }

  /** What these calls are likely to cost. */
  public Bill forecast(List<Planned> calls) {
    return new Forecast(this, habits()).of(calls);
  }

  public SharedMaterial material(
      String problem, Material material, int seats, Attachments attachments) {
    return new SharedMaterial(problem, material, seats, attachments, this);
  }

  /** {@code chosen}, or else the cap in the settings. */
  public double cap(@Nullable Double chosen) {
    return chosen == null ? Limits.of(settings).runCost() : Limits.checkedCap(chosen);
  }
}
