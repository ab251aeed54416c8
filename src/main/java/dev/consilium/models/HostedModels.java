package dev.consilium.models;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The models behind HTTP that one set of settings can reach. */
public final class HostedModels implements ModelSource {
  private static final int UNKNOWN_CLOUD_CONTEXT = 128_000;
  private static final int UNKNOWN_SERVER_CONTEXT = 8192;

  /**
   * Ollama allocates its whole context up front, so a model's full window may not fit in memory.
   */
  private static final int OLLAMA_CONTEXT = 32_768;

  private static final int MOST_SUGGESTIONS = 12;

  /** {@code guessed} says that the server did not describe the model when it was asked. */
  private record Inspected(ModelTraits traits, String remoteHost, boolean guessed) {}

  private final Settings settings;
  private final Network network;
  private final Map<ModelRef, Inspected> inspected = new ConcurrentHashMap<>();

  public HostedModels(Settings settings, Network network) {
    this.settings = settings;
    this.network = network;
  }

  public ModelRef expertModel(Provider provider) {
    return defaultModel(provider, ModelCatalog.Tiers::expert);
  }

  public ModelRef chairModel(Provider provider) {
    return defaultModel(provider, ModelCatalog.Tiers::chair);
  }

  private ModelRef defaultModel(Provider provider, Function<ModelCatalog.Tiers, String> tier) {
    Endpoint endpoint = Endpoint.of(provider, settings);
    return new ModelRef(
        provider,
        settings
            .get(provider.modelSetting())
            .orElseGet(
                () ->
                    endpoint.isSelfHosted()
                        ? firstServed(endpoint)
                        : tier.apply(ModelCatalog.defaults(provider))));
  }

  private String firstServed(Endpoint endpoint) {
    List<ModelDirectory.Listed> all = directory(endpoint.provider()).chatModels();
    return ownOf(all).stream().findFirst().orElseThrow(() -> noneServed(endpoint, all));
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
                    endpoint.provider().modelSetting()));
  }

  /** The chat models that a server runs itself, and does not pass on to another. */
  public List<String> served(Provider provider) {
    return ownOf(directory(provider).chatModels());
  }

  private static List<String> ownOf(List<ModelDirectory.Listed> all) {
    return all.stream()
        .filter(model -> !model.isRemote())
        .map(ModelDirectory.Listed::name)
        .toList();
  }

  /** The provider's own list of chat models. */
  public List<String> available(Provider provider) {
    return directory(provider).chatModels().stream().map(ModelDirectory.Listed::name).toList();
  }

  private ModelDirectory directory(Provider provider) {
    return new ModelDirectory(Endpoint.of(provider, settings), network, settings);
  }

  @Override
  public ModelTraits traits(ModelRef model) {
    return inspected(model).traits();
  }

  /** Where the user's own server passes this model's requests on to, if it does. */
  public Optional<String> remoteHost(ModelRef model) {
    return Endpoint.of(model.provider(), settings).isSelfHosted()
        ? Optional.of(inspected(model).remoteHost()).filter(host -> !host.isEmpty())
        : Optional.empty();
  }

  /** The host that a model's requests end up at. */
  public String host(ModelRef model) {
    return remoteHost(model)
        .orElseGet(
            () ->
                StringUtils.substringBeforeLast(
                    Endpoint.of(model.provider(), settings).host(), ":"));
  }

  /** A server that was down, or had not loaded a model yet, is asked about it again. */
  public void forgetGuesses() {
    inspected.values().removeIf(Inspected::guessed);
  }

  private Inspected inspected(ModelRef model) {
    return inspected.computeIfAbsent(
        model, model.provider() == Provider.OLLAMA ? this::inspectOllama : this::inspect);
  }

  private Inspected inspect(ModelRef model) {
    Endpoint endpoint = Endpoint.of(model.provider(), settings);
    Optional<ModelCatalog.Entry> known = ModelCatalog.find(model);
    Price price =
        UserPrices.find(settings, model)
            .or(() -> known.map(ModelCatalog.Entry::price))
            .orElse(null);
    Optional<ModelDirectory.Listed> listed = known.isPresent() ? Optional.empty() : listed(model);
    Optional<Integer> window =
        known
            .map(ModelCatalog.Entry::context)
            .or(() -> listed.map(ModelDirectory.Listed::context))
            .filter(tokens -> tokens > 0);
    boolean seesImages = listed.map(ModelDirectory.Listed::seesImages).orElse(true);
    String remoteHost =
        listed
            .map(ModelDirectory.Listed::remoteHost)
            .orElseGet(() -> directory(model.provider()).remoteHostByName(model.name()));
    ModelTraits traits =
        price == null && endpoint.isSelfHosted() && remoteHost.isEmpty()
            ? ModelTraits.selfHosted(context(window.orElse(UNKNOWN_SERVER_CONTEXT)), seesImages)
            : billed(
                model,
                window.orElse(UNKNOWN_CLOUD_CONTEXT),
                price,
                seesImages,
                known.isPresent() || !endpoint.isCompatibleServer());
    return new Inspected(
        traits, remoteHost, window.isEmpty() && (listed.isEmpty() || endpoint.isSelfHosted()));
  }

  private ModelTraits billed(
      ModelRef model, int window, @Nullable Price price, boolean seesImages, boolean readsPdf) {
    return new ModelTraits(
        context(window),
        price,
        price == null ? ModelCatalog.dearest(model.provider()) : price,
        false,
        seesImages,
        readsPdf);
  }

  private Inspected inspectOllama(ModelRef model) {
    List<ModelDirectory.Listed> pulled = directory(Provider.OLLAMA).chatModels();
    List<String> own = ownOf(pulled);
    ModelDirectory.Listed listed =
        pulled.stream()
            .filter(
                each ->
                    each.name().equals(model.name())
                        || each.name().equals(model.name() + ":latest"))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "Ollama has no model \"%s\": run ollama pull %s%s."
                            .formatted(
                                model.name(),
                                model.name(),
                                own.isEmpty() ? "" : ", or choose " + Words.list(own, "or"))));
    JsonNode shown = directory(Provider.OLLAMA).show(model.name());
    JsonNode info = shown.path("model_info");
    int trained =
        info.path(info.path("general.architecture").asText() + ".context_length")
            .asInt(OLLAMA_CONTEXT);
    boolean seesImages = shown.path("capabilities").toString().contains("\"vision\"");
    ModelTraits traits =
        listed.isRemote()
            ? billed(
                model, trained, UserPrices.find(settings, model).orElse(null), seesImages, false)
            : ModelTraits.selfHosted(context(Math.min(trained, OLLAMA_CONTEXT)), seesImages);
    return new Inspected(traits, listed.remoteHost(), false);
  }

  private Optional<ModelDirectory.Listed> listed(ModelRef model) {
    try {
      return directory(model.provider()).chatModels().stream()
          .filter(listed -> listed.name().equals(model.name()))
          .findFirst();
    } catch (ModelFailure _) {
      // Not every compatible server lists its models; a real fault shows on the first call.
      return Optional.empty();
    }
  }

  private int context(int detected) {
    return (int) settings.positiveNumber("CONSULT_CONTEXT", detected);
  }

  @Override
  public LanguageModel open(ModelRef model) {
    Endpoint endpoint = Endpoint.of(model.provider(), settings);
    HostedModel hosted =
        new HostedModel(
            new Dialect.Target(endpoint, model.name(), traits(model), effort()), network, settings);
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
          available(model.provider()).stream()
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

  private @Nullable String effort() {
    String effort =
        settings.get("CONSULT_EFFORT").map(e -> e.toLowerCase(Locale.ROOT)).orElse(null);
    if (effort != null && !List.of("low", "medium", "high").contains(effort)) {
      throw new InputException("CONSULT_EFFORT is \"" + effort + "\": use low, medium or high.");
    }
    return effort;
  }

  /** Throws if a key, address, price or effort in the settings is malformed. It uses no network. */
  public void validate() {
    for (Provider provider : Provider.values()) {
      if (provider != Provider.LOCAL && provider.isSetUp(settings)) {
        Endpoint.of(provider, settings);
      }
    }
    UserPrices.find(settings, new ModelRef(Provider.OPENAI, ""));
    effort();
    context(1);
  }

  public static boolean isKnown(ModelRef model) {
    return ModelCatalog.find(model).isPresent();
  }
}
