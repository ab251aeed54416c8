package dev.consilium.planning;

import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Material;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.Habits;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Bill;
import dev.consilium.models.HostedModels;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Network;
import dev.consilium.models.Provider;
import dev.consilium.models.local.LocalModel;
import dev.consilium.models.local.LocalModels;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every model that one version of the settings can reach, hosted or embedded. */
public final class ModelAccess implements ModelSource, AutoCloseable {
  private final Settings settings;
  private final HostedModels hosted;
  private final LocalModels local;
  private final Network network;

  public ModelAccess(Settings settings) {
    this.settings = settings;
    network = new Network(settings);
    hosted = new HostedModels(settings, network);
    local = new LocalModels(settings, network);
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

  public List<Provider> providers() {
    return Arrays.stream(Provider.values())
        .filter(
            p ->
                p.isSetUp(settings)
                    || (p == Provider.LOCAL && local.isInstalled(LocalModel.DEFAULT)))
        .toList();
  }

  public Optional<Provider> defaultProvider() {
    return settings
        .get("CONSULT_PROVIDER")
        .map(Provider::named)
        .or(() -> providers().stream().findFirst());
  }

  public ModelRef expertModel(Provider provider) {
    return provider == Provider.LOCAL
        ? new ModelRef(provider, local.chosen().name())
        : hosted.expertModel(provider);
  }

  public ModelRef chairModel(Provider provider) {
    return provider == Provider.LOCAL ? expertModel(provider) : hosted.chairModel(provider);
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
    return model.provider() == Provider.LOCAL ? local : hosted;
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
                model.provider().id()
                    + "@"
                    + (model.provider() == Provider.LOCAL ? "localhost" : hosted.host(model)))
        .distinct()
        .toList();
  }

  /** Names each of these models that looks like the user's own, and is not. */
  List<String> remoteNotes(List<ModelRef> models) {
    return models.stream()
        .filter(model -> model.provider() != Provider.LOCAL)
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
