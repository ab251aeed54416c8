package dev.consilium.models.http;

import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Tiers;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The models behind HTTP that one set of settings can reach. */
public final class HostedModels implements ModelSource {
  private final Connections connections;
  private final Settings settings;
  private final Network network;
  private final ModelLists lists;
  private final Memory memory;
  private final Map<ModelRef, Inspection> inspections = new ConcurrentHashMap<>();
  private final Map<Described, ModelTraits> traits = new ConcurrentHashMap<>();

  /** Traits are asked for many times a call, and change only with what is learned. */
  private record Described(ModelRef model, Manners learned) {}

  public HostedModels(Connections connections, Settings settings, Network network) {
    this.connections = connections;
    this.settings = settings;
    this.network = network;
    lists = new ModelLists(settings, network);
    memory = new Memory(settings.home());
  }

  /** Its models where the user has named none. */
  public Tiers usual(Connection connection) {
    return defaults(connection).usual();
  }

  /** Those, if they are known to be good and not merely listed. */
  public Optional<Tiers> ranked(Connection connection) {
    return defaults(connection).ranked();
  }

  /** A gateway's models by their maker; none for any other connection. */
  public SequencedMap<String, Tiers> byMaker(Connection connection) {
    return defaults(connection).byMaker();
  }

  private DefaultModels defaults(Connection connection) {
    return new DefaultModels(Endpoint.of(connection, settings), lists);
  }

  /** The chat models that a server runs itself, and does not pass on to another. */
  public List<String> served(Connection connection) {
    return lists.of(connection).orThrow().forChat().stream()
        .filter(model -> !model.isRemote())
        .map(Listed::name)
        .toList();
  }

  /** The provider's own list of chat models; none where models go by names of the user's own. */
  public List<String> available(Connection connection) {
    return Endpoint.of(connection, settings).listsModels()
        ? lists.of(connection).orThrow().forChat().stream().map(Listed::name).toList()
        : List.of();
  }

  /** Whether {@code name} is one of this connection's own, though it may look like another's. */
  public boolean claims(Connection connection, String name) {
    Endpoint endpoint = Endpoint.of(connection, settings);
    if (endpoint.isVendor() || !endpoint.listsModels()) {
      return false;
    }
    ModelLists.Listing listing = lists.of(connection);
    return listing.all().isEmpty()
        ? mayBeOwn(connection, name)
        : listing.all().stream()
            .anyMatch(listed -> !listed.name().equals("*") && listed.answersTo(name));
  }

  /**
   * With no list to say, text goes to no gateway that was meant for a local model, and to no newer
   * service unasked.
   */
  private boolean mayBeOwn(Connection connection, String name) {
    Optional<Connection> named = connections.qualified(name).map(connections::of);
    return connection.established()
        ? named.filter(other -> !other.established() && connection.hasStandIns()).isPresent()
        : named.map(Connection::takesKey).orElse(true);
  }

  /** Throws an {@link InputException} if its server says that the key is wrong. */
  public void requireKey(Connection connection) {
    new Preflight(lists, settings).requireKey(Endpoint.of(connection, settings));
  }

  /**
   * Throws an {@link InputException} if the model's server says that its key or its name is wrong.
   */
  public void verify(ModelRef model) {
    new Preflight(lists, settings).check(connections.of(model), model.name());
  }

  @Override
  public ModelTraits traits(ModelRef model) {
    Inspection inspection = inspection(model);
    return traits.computeIfAbsent(
        new Described(model, memory.of(key(inspection))),
        described -> inspection.traits(inspection.manners(described.learned())));
  }

  /** Where the user's own server passes this model's requests on to, if it does. */
  public Optional<String> remoteHost(ModelRef model) {
    return Optional.of(inspection(model).remoteHost()).filter(host -> !host.isEmpty());
  }

  /** The host that a model's requests end up at. */
  public String host(ModelRef model) {
    return remoteHost(model)
        .orElseGet(() -> StringUtils.substringBeforeLast(inspection(model).endpoint().host(), ":"));
  }

  /** A server that was down, or had not loaded a model yet, is asked about it again. */
  public void forgetGuesses() {
    lists.forgetStale();
    memory.reload();
    if (inspections.values().removeIf(Inspection::isGuess)) {
      traits.clear();
    }
  }

  /** Forgets what its server has refused, so that the next call tries everything again. */
  public void forgetLessons(ModelRef model) {
    memory.forget(key(inspection(model)));
  }

  /** How requests to a model have been adapted, each in a few words. */
  public List<String> lessons(ModelRef model) {
    return memory.of(key(inspection(model))).lessons().stream()
        .map(
            lesson -> (Words.lower(lesson.kind()).replace('_', ' ') + " " + lesson.value()).strip())
        .toList();
  }

  private static String key(Inspection inspection) {
    return Memory.key(inspection.endpoint(), inspection.model().name());
  }

  private Inspection inspection(ModelRef model) {
    return inspections.computeIfAbsent(
        model,
        _ ->
            Inspection.of(
                Endpoint.of(connections.of(model), settings, model.name()),
                model,
                lists,
                settings));
  }

  @Override
  public LanguageModel open(ModelRef model) {
    Inspection inspection = inspection(model);
    Manners manners = inspection.manners(memory.of(key(inspection)));
    HostedModel hosted =
        new HostedModel(
            new Dialect.Target(
                inspection.endpoint(),
                model.name(),
                inspection.traits(manners),
                settings.find(Setting.EFFORT).orElse(null),
                manners),
            network,
            settings,
            lesson -> memory.learn(key(inspection), lesson));
    return (prompt, outputLimit, listener) -> {
      try {
        return hosted.complete(prompt, outputLimit, listener);
      } catch (ModelFailure failure) {
        boolean canSuggest =
            failure.fault() == Fault.UNKNOWN_MODEL && inspection.endpoint().listsModels();
        throw canSuggest
            ? new ModelFailure(
                failure.fault(),
                failure.getMessage()
                    + Preflight.offered(lists.of(connections.of(model)), model.name()))
            : failure;
      }
    };
  }

  /** Throws if a key, an address or a price in the settings is malformed. It uses no network. */
  public void validate(Predicate<Connection> which) {
    for (Connection each : connections.all()) {
      if (!each.isEmbedded() && each.isSetUp(settings) && which.test(each)) {
        var _ = Endpoint.of(each, settings);
        var _ = settings.find(each.freeSetting());
      }
    }
    var _ = UserPrices.find(settings, new ModelRef("", ""));
  }
}
