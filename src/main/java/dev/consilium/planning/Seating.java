package dev.consilium.planning;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.models.ModelCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.models.NoProviderException;
import dev.consilium.models.embedded.LocalModel;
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

  private final List<String> notes = new ArrayList<>();

  /** {@code earlier} is the routing of the session that is being continued. */
  Seating(ModelAccess models, @Nullable String named, boolean team, @Nullable Routing earlier) {
    this.models = models;
    settings = models.settings();
    chosen = named != null || team;
    if (team && named != null) {
      throw new InputException(
          "Team mode uses every cloud provider that has a key, so it cannot be kept to one.",
          Fix.CHOOSE_TEAM_OR_PROVIDER);
    }
    if (chosen) {
      connections = named == null ? team() : List.of(models.connections().named(named));
      allowed = ids()::contains;
    } else if (earlier != null) {
      connections = earlier.dealt().stream().map(models.connections()::named).toList();
      allowed = earlier::uses;
    } else {
      connections = List.of(models.defaultConnection().orElseThrow(this::noProvider));
      allowed = _ -> true;
    }
  }

  private List<String> ids() {
    return connections.stream().map(Connection::id).toList();
  }

  Routing routing(List<ModelRef> used) {
    return new Routing(ids(), models.destinations(used));
  }

  /** Stored text goes to a new provider or host only if the user named it for this consultation. */
  void requireConsent(String what, Routing stored, Routing next) {
    Optional<String> elsewhere = stored.newDestination(next.destinations()).filter(_ -> !chosen);
    if (elsewhere.isPresent()) {
      throw new InputException(
          "%s has only been sent to %s, and this would send it to %s: choose the provider yourself to allow that."
              .formatted(what, Words.list(stored.destinations(), "and"), elsewhere.get()),
          Fix.CHOOSE_PROVIDER);
    }
  }

  private List<Connection> team() {
    List<Connection> keyed =
        models.connections().all().stream()
            .filter(connection -> settings.find(connection.keySetting()).isPresent())
            .toList();
    if (keyed.size() < 2) {
      throw new InputException(
          "Team mode needs keys for at least two of "
              + Words.list(
                  models.connections().takingKeys().stream().map(Connection::title).toList(), "and")
              + ": add another, or use a single provider.");
    }
    return keyed;
  }

  private InputException noProvider() {
    Connections known = models.connections();
    return new NoProviderException(
        """
        No provider is set up. With a key: set %s, in the environment or in %s.
        With Ollama running: choose it as the provider. With LM Studio: set %s=%s.
        With neither: choose the local provider to download a %s model and run it on this computer."""
            .formatted(
                Words.list(
                    known.takingKeys().stream()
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
      Connection dealt = connections.get(seats.size() % connections.size());
      Optional<String> own =
          settings.find(expert.modelSetting()).or(() -> Optional.ofNullable(expert.model()));
      ModelRef model = own(own, dealt, expert.label()).orElseGet(() -> models.expertModel(dealt));
      seats.add(new Seat(Character.toString('A' + seats.size()), expert, model));
    }
    return seats;
  }

  /** The chair takes the turn after the last expert's. */
  ModelRef chair(int experts) {
    Connection dealt = connections.get(experts % connections.size());
    return own(settings.find(Setting.CHAIR_MODEL), dealt, "The chair")
        .orElseGet(() -> models.chairModel(dealt));
  }

  private Optional<ModelRef> own(Optional<String> setting, Connection dealt, String speaker) {
    Optional<ModelRef> model =
        setting.map(
            name ->
                models
                    .connections()
                    .qualified(name)
                    .orElseGet(() -> homeOf(name, dealt).model(name)));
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

  /** A bare name such as {@code claude-opus-5-6} belongs to the vendor that has it. */
  private Connection homeOf(String name, Connection dealt) {
    // Ollama, or a server that stands in for a vendor, may offer a model of any name.
    boolean onVendor = ModelCatalog.find(models.expertModel(dealt)).isPresent();
    return (onVendor ? models.connections().all().stream() : connections.stream())
        .filter(connection -> ModelCatalog.find(connection.model(name)).isPresent())
        .findFirst()
        .orElse(dealt);
  }

  /** Where the plan departs from the settings. */
  List<String> notes() {
    return notes;
  }
}
