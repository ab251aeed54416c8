package dev.consilium.models.http;

import static java.util.Comparator.comparingInt;

import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelCatalog;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Price;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The models behind HTTP that one set of settings can reach. */
public final class HostedModels implements ModelSource {
  private static final int UNKNOWN_CLOUD_CONTEXT = 128_000;
  private static final int UNKNOWN_SERVER_CONTEXT = 8192;

  private static final int MOST_SUGGESTIONS = 12;

  /** {@code guessed} says that the server did not describe the model when it was asked. */
  private record Inspected(ModelTraits traits, String remoteHost, boolean guessed) {}

  private final Connections connections;
  private final Settings settings;
  private final Network network;
  private final Map<ModelRef, Inspected> inspected = new ConcurrentHashMap<>();

  public HostedModels(Connections connections, Settings settings, Network network) {
    this.connections = connections;
    this.settings = settings;
    this.network = network;
  }

  public ModelRef expertModel(Connection connection) {
    return defaultModel(connection, Connection.Tiers::expert);
  }

  public ModelRef chairModel(Connection connection) {
    return defaultModel(connection, Connection.Tiers::chair);
  }

  private ModelRef defaultModel(Connection connection, Function<Connection.Tiers, String> tier) {
    Endpoint endpoint = Endpoint.of(connection, settings);
    Optional<String> usual =
        Optional.ofNullable(connection.models()).filter(_ -> !endpoint.isSelfHosted()).map(tier);
    return connection.model(
        settings
            .find(connection.modelSetting())
            .or(() -> usual)
            .orElseGet(() -> firstServed(endpoint)));
  }

  private String firstServed(Endpoint endpoint) {
    List<ModelDirectory.Listed> all = directory(endpoint.connection()).chatModels();
    return ModelDirectory.ownOf(all).stream()
        .findFirst()
        .orElseThrow(() -> noneServed(endpoint, all));
  }

  private static InputException noneServed(Endpoint endpoint, List<ModelDirectory.Listed> remote) {
    return new InputException(
        remote.isEmpty()
            ? endpoint.title() + " has no chat model: load one there, then try again."
            : "%s has no chat model of its own, and %s runs at %s: load one, or set %s to send your text there."
                .formatted(
                    endpoint.title(),
                    remote.getFirst().name(),
                    remote.getFirst().remoteHost(),
                    endpoint.connection().modelSetting()));
  }

  /** The chat models that a server runs itself, and does not pass on to another. */
  public List<String> served(Connection connection) {
    return ModelDirectory.ownOf(directory(connection).chatModels());
  }

  /** The provider's own list of chat models. */
  public List<String> available(Connection connection) {
    return directory(connection).chatModels().stream().map(ModelDirectory.Listed::name).toList();
  }

  private ModelDirectory directory(Connection connection) {
    return new ModelDirectory(Endpoint.of(connection, settings), network, settings);
  }

  @Override
  public ModelTraits traits(ModelRef model) {
    return inspected(model).traits();
  }

  /** Where the user's own server passes this model's requests on to, if it does. */
  public Optional<String> remoteHost(ModelRef model) {
    return Endpoint.of(connections.of(model), settings).isSelfHosted()
        ? Optional.of(inspected(model).remoteHost()).filter(host -> !host.isEmpty())
        : Optional.empty();
  }

  /** The host that a model's requests end up at. */
  public String host(ModelRef model) {
    return remoteHost(model)
        .orElseGet(
            () ->
                StringUtils.substringBeforeLast(
                    Endpoint.of(connections.of(model), settings).host(), ":"));
  }

  /** A server that was down, or had not loaded a model yet, is asked about it again. */
  public void forgetGuesses() {
    inspected.values().removeIf(Inspected::guessed);
  }

  private Inspected inspected(ModelRef model) {
    return inspected.computeIfAbsent(model, this::inspect);
  }

  private Inspected inspect(ModelRef model) {
    Connection connection = connections.of(model);
    Endpoint endpoint = Endpoint.of(connection, settings);
    Optional<ModelCatalog.Known> known = ModelCatalog.find(model);
    Price price =
        UserPrices.find(settings, model)
            .or(() -> known.map(ModelCatalog.Known::price))
            .orElse(null);
    Optional<ModelDirectory.Listed> listed =
        known.isPresent()
            ? Optional.empty()
            : endpoint.dialect().describe(directory(connection), model.name());
    Optional<Integer> window =
        known
            .map(ModelCatalog.Known::context)
            .or(() -> listed.map(ModelDirectory.Listed::context))
            .filter(tokens -> tokens > 0);
    boolean seesImages = listed.map(ModelDirectory.Listed::seesImages).orElse(true);
    String remoteHost =
        listed
            .map(ModelDirectory.Listed::remoteHost)
            .orElseGet(() -> directory(connection).remoteHostByName(model.name()));
    boolean free =
        (price == null || !connection.takesKey())
            && endpoint.isSelfHosted()
            && remoteHost.isEmpty();
    int context =
        settings
            .find(Setting.CONTEXT)
            .or(() -> window)
            .orElse(free ? UNKNOWN_SERVER_CONTEXT : UNKNOWN_CLOUD_CONTEXT);
    boolean readsPdf = connection.readsPdf() && (known.isPresent() || !endpoint.isStandIn());
    ModelTraits traits =
        free
            ? ModelTraits.selfHosted(context, seesImages)
            : new ModelTraits(
                context,
                price,
                price == null ? ModelCatalog.dearest(model.connection()) : price,
                false,
                seesImages,
                readsPdf,
                endpoint.dialect().limits(context));
    return new Inspected(
        traits, remoteHost, window.isEmpty() && (listed.isEmpty() || endpoint.isSelfHosted()));
  }

  @Override
  public LanguageModel open(ModelRef model) {
    Endpoint endpoint = Endpoint.of(connections.of(model), settings);
    HostedModel hosted =
        new HostedModel(
            new Dialect.Target(
                endpoint, model.name(), traits(model), settings.find(Setting.EFFORT).orElse(null)),
            network,
            settings);
    return (prompt, outputLimit, listener) -> {
      try {
        return hosted.complete(prompt, outputLimit, listener);
      } catch (ModelFailure failure) {
        throw failure.fault() == Fault.UNKNOWN_MODEL ? withAlternatives(failure, model) : failure;
      }
    };
  }

  private ModelFailure withAlternatives(ModelFailure failure, ModelRef model) {
    try {
      List<String> nearest =
          available(connections.of(model)).stream()
              .sorted(
                  comparingInt(
                      name -> LevenshteinDistance.getDefaultInstance().apply(name, model.name())))
              .limit(MOST_SUGGESTIONS)
              .toList();
      return nearest.isEmpty()
          ? failure
          : new ModelFailure(
              failure.fault(),
              failure.getMessage() + " Available: " + String.join(", ", nearest) + ".");
    } catch (ModelFailure _) {
      return failure;
    }
  }

  /** Throws if a key, an address or a price in the settings is malformed. It uses no network. */
  public void validate() {
    connections.all().stream()
        .filter(each -> !each.isEmbedded() && each.isSetUp(settings))
        .forEach(each -> Endpoint.of(each, settings));
    var _ = UserPrices.find(settings, new ModelRef("", ""));
  }
}
