package dev.consilium.planning;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.ModelRef;
import dev.consilium.models.NoProviderException;
import dev.consilium.models.Tiers;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Preset;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides who sits on a panel, and which model speaks for each. One instance plans one request. */
public final class Seating {
  public static final int MOST_EXPERTS = 10;

  private final ModelAccess models;
  private final Settings settings;
  private final List<Connection> connections;

  /**
   * Where a seat's own model may take the problem: anywhere, unless the user or the session has
   * said.
   */
  private final Predicate<String> allowed;

  private final boolean chosen;
  private final List<Team.Place> places;
  private final Preset preset;
  private final Optional<ModelRef> namedExperts;
  private final Optional<ModelRef> namedChair;
  private final List<String> notes = new ArrayList<>();

  /** {@code earlier} is the routing of the session that is being continued. */
  Seating(
      ModelAccess models,
      @Nullable String named,
      boolean team,
      @Nullable Routing earlier,
      ModelChoice choice) {
    this.models = models;
    settings = models.settings();
    preset = choice.preset();
    chosen = named != null || team;
    Team teams = new Team(models);
    List<Connection> members =
        named != null
            ? teams.named(named)
            : team
                ? teams.usual()
                : earlier != null
                    ? teams.named(String.join(",", earlier.dealt()))
                    : List.of(defaultConnection(choice));
    boolean isTeam =
        team || members.size() > 1 || (!chosen && earlier != null && earlier.dealt().size() > 1);
    List<Team.Place> turns =
        isTeam
            ? teams.places(members)
            : members.stream().map(member -> new Team.Place(member, null)).toList();
    if (chosen && turns.size() < (isTeam ? 2 : 1)) {
      throw noTeam(named);
    }
    namedExperts = resolve(choice.experts(), members);
    namedChair = resolve(choice.chair(), members);
    // Naming the experts' model alone also says where the run is.
    places =
        namedExperts
            .filter(_ -> !chosen && !isTeam)
            .map(model -> List.of(new Team.Place(models.connections().of(model), null)))
            .orElse(turns);
    connections = places.stream().map(Team.Place::connection).distinct().toList();
    allowed =
        chosen || namedExperts.isPresent()
            ? ids()::contains
            : earlier != null ? earlier::uses : _ -> true;
  }

  private Connection defaultConnection(ModelChoice choice) {
    return models
        .defaultConnection()
        .or(
            () ->
                Optional.ofNullable(choice.experts())
                    .flatMap(
                        pick ->
                            models
                                .connections()
                                .find(
                                    requireNonNullElse(
                                        pick.connection(),
                                        StringUtils.substringBefore(pick.name(), "/")))))
        .orElseThrow(this::noProvider);
  }

  private Optional<ModelRef> resolve(ModelChoice.@Nullable Pick pick, List<Connection> members) {
    return Optional.ofNullable(pick)
        .map(
            named ->
                named.connection() == null
                    ? new ModelNames(models).resolve(named.name(), members.getFirst(), members)
                    : models.connections().named(named.connection()).model(named.name()))
        .map(
            model ->
                models.isEmbedded(model)
                    ? new ModelRef(model.connection(), LocalModel.named(model.name()).name())
                    : model);
  }

  /** The user's choice with its names settled, for a resumed run to keep. */
  ModelChoice choice() {
    return new ModelChoice(
        preset,
        namedExperts.map(ModelChoice.Pick::of).orElse(null),
        namedChair.map(ModelChoice.Pick::of).orElse(null));
  }

  private List<String> ids() {
    return connections.stream().map(Connection::id).toList();
  }

  /** A gateway that is a team by itself is dealt to twice. */
  Routing routing(List<ModelRef> used) {
    return new Routing(
        connections.size() == 1 && places.size() > 1
            ? List.of(ids().getFirst(), ids().getFirst())
            : ids(),
        models.destinations(used));
  }

  /** Stored text goes to a new provider or host only if the user named it for this consultation. */
  void requireConsent(String what, Routing stored, Routing next) {
    requireKnownHosts(
        what,
        stored,
        next.destinations().stream().filter(destination -> !isNamed(destination)).toList());
  }

  /**
   * As {@link #requireConsent}, where the models were named when the hosts may have been others.
   */
  void requireKnownHosts(String what, Routing stored, List<String> destinations) {
    Optional<String> elsewhere = stored.newDestination(destinations).filter(_ -> !chosen);
    if (elsewhere.isPresent()) {
      throw new InputException(
          "%s has only been sent to %s, and this would send it to %s: choose the provider yourself to allow that."
              .formatted(what, Words.list(stored.destinations(), "and"), elsewhere.get()),
          Fix.CHOOSE_PROVIDER);
    }
  }

  private boolean isNamed(String destination) {
    return Stream.concat(namedExperts.stream(), namedChair.stream())
        .anyMatch(model -> destination.startsWith(model.connection() + "@"));
  }

  private InputException noTeam(@Nullable String named) {
    return named != null
        ? new InputException(
            "\""
                + Words.excerpt(named, 40)
                + "\" is no team: that needs two providers, with commas, or one that serves several makers' models.",
            Fix.CHOOSE_TEAM_OR_PROVIDER)
        : new InputException(
            "Team mode needs keys for at least two of %s, or one gateway that serves several makers' models. To add any other connection, list the whole team in %s."
                .formatted(
                    Words.list(
                        models.connections().vendors().stream().map(Connection::title).toList(),
                        "and"),
                    Setting.TEAM));
  }

  private InputException noProvider() {
    Connections known = models.connections();
    return new NoProviderException(
        """
        No provider is set up. With a key: set %s, in the environment or in %s.
        With a gateway: set its key, such as OPENROUTER_API_KEY, or its address as CONSULT_CONNECTION_<NAME>_URL.
        With Ollama running: choose it as the provider. With LM Studio: set %s=%s.
        With neither: choose the local provider to download a %s model and run it on this computer."""
            .formatted(
                Words.list(
                    known.vendors().stream()
                        .map(connection -> connection.keySetting().name())
                        .toList(),
                    "or"),
                settings.home().envFile(),
                known.named("openai").urlSetting(),
                settings.get(Setting.LM_STUDIO_URL),
                LocalModel.gigabytes(LocalModel.DEFAULT.download())));
  }

  static List<Expert> panel(ExpertCatalog catalog, String selection) {
    List<Expert> experts = catalog.select(selection);
    if (experts.size() < 2 || experts.size() > MOST_EXPERTS) {
      throw new InputException(
          "A panel needs 2 to 10 different experts, not %d: name a set, or a list such as backend,database."
              .formatted(experts.size()));
    }
    return experts;
  }

  /** Deals the experts across the connections in turn. */
  List<Seat> seats(List<Expert> experts) {
    List<Seat> seats = new ArrayList<>();
    for (Expert expert : experts) {
      Team.Place dealt = places.get(seats.size() % places.size());
      Optional<String> own =
          settings.find(expert.modelSetting()).or(() -> Optional.ofNullable(expert.model()));
      ModelRef model =
          namedExperts
              .or(() -> own(own, dealt.connection(), expert.label()))
              .orElseGet(() -> dealt.connection().model(preset.expert(tiers(dealt))));
      seats.add(new Seat(Character.toString('A' + seats.size()), expert, model));
    }
    return seats;
  }

  /**
   * The chair takes the turn after the last expert's, and passes over a small local model if it
   * can.
   */
  ModelRef chair(int experts) {
    List<Team.Place> turns =
        IntStream.range(0, places.size())
            .mapToObj(i -> places.get((experts + i) % places.size()))
            .toList();
    Team.Place dealt =
        turns.stream()
            .filter(place -> places.size() == 1 || !models.traits(chairAt(place)).selfHosted())
            .findFirst()
            .orElse(turns.getFirst());
    return namedChair
        .or(
            () ->
                own(
                    settings.find(Setting.CHAIR_MODEL).filter(_ -> preset == Preset.BALANCED),
                    dealt.connection(),
                    "The chair"))
        .or(
            () ->
                namedExperts.filter(
                    model ->
                        model.connection().equals(dealt.connection().id())
                            && !models.hasRankedModels(dealt.connection())))
        .orElseGet(() -> chairAt(dealt));
  }

  private ModelRef chairAt(Team.Place place) {
    return place.connection().model(preset.chair(tiers(place)));
  }

  private Tiers tiers(Team.Place place) {
    return requireNonNullElseGet(place.maker(), () -> models.tiers(place.connection(), preset));
  }

  private Optional<ModelRef> own(Optional<String> setting, Connection dealt, String speaker) {
    Optional<ModelRef> model =
        setting.map(name -> new ModelNames(models).resolve(name, dealt, connections));
    if (model.isPresent() && !allowed.test(model.get().connection())) {
      notes.add(
          "%s's own model, %s, was not used: this consultation stays on %s."
              .formatted(
                  speaker,
                  model.get(),
                  Words.list(connections.stream().map(Connection::title).toList(), "and")));
      return Optional.empty();
    }
    return model;
  }

  /** Where the plan departs from the settings. */
  List<String> notes() {
    return notes;
  }
}
