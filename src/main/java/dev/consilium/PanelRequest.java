package dev.consilium;

import dev.consilium.attachments.Intake;
import dev.consilium.models.ModelRef;
import dev.consilium.planning.PanelOrder;
import dev.consilium.planning.RepositoryOrder;
import dev.consilium.planning.Seating;
import dev.consilium.repository.Brief;
import dev.consilium.repository.Repositories;
import dev.consilium.run.Agenda;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Preset;
import dev.consilium.seats.Routing;
import dev.consilium.sessions.Origin;
import dev.consilium.settings.Limits;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A problem for the panel, and how to put it. Each setter checks its value and returns this. */
public final class PanelRequest {
  public static final int MOST_ROUNDS = 5;
  public static final int MOST_EXPERTS = Seating.MOST_EXPERTS;
  public static final int MOST_OPTIONS = Agenda.MOST_OPTIONS;
  public static final int LONGEST_OPTION = Agenda.LONGEST_OPTION;
  public static final int LONGEST_PROBLEM = 200_000;
  public static final BigDecimal DEFAULT_THRESHOLD = new BigDecimal("0.8");

  private final String problem;
  private @Nullable String experts;
  private @Nullable String provider;
  private boolean team;
  private boolean single;
  private @Nullable String session;
  private boolean followsOn;
  @Nullable Routing staysOn;
  private Origin origin = Origin.USER;
  private final List<Intake> intakes = new ArrayList<>();
  private @Nullable Path repository;
  private @Nullable String range;
  final Map<Brief, Repositories.Surveyed> surveys = new ConcurrentHashMap<>();
  private final Set<String> without = new HashSet<>();
  private final Set<String> options = new LinkedHashSet<>();
  private ModelChoice models = ModelChoice.USUAL;
  @Nullable Double maxCost;
  private int rounds = 1;
  private BigDecimal threshold = DEFAULT_THRESHOLD;

  private PanelRequest(String problem) {
    this.problem = problem;
  }

  public static PanelRequest of(String problem) {
    return new PanelRequest(checked(problem, "problem"));
  }

  static String checked(String text, String noun) {
    if (text.replaceAll("[\\p{Z}\\p{C}]", "").isEmpty()) {
      throw new InputException("The " + noun + " is empty: describe the decision that you face.");
    }
    if (text.length() > LONGEST_PROBLEM) {
      throw new InputException(
          "The %s is longer than %s characters: shorten it, or attach the rest as a file."
              .formatted(noun, Words.number(LONGEST_PROBLEM)));
    }
    return text.strip();
  }

  /** A set's name, or experts separated by commas. */
  public PanelRequest experts(String selection) {
    experts = selection;
    return this;
  }

  /** Names one of the user's own options, which gets an advocate and is rated. */
  public PanelRequest option(String name) {
    String option = Words.line(name);
    if (option.isEmpty() || option.length() > LONGEST_OPTION) {
      throw new InputException(
          "An option needs a name of 1 to "
              + LONGEST_OPTION
              + " characters: describe it in the problem.");
    }
    if (!options.contains(option) && options.size() == MOST_OPTIONS) {
      throw new InputException(
          "A panel weighs at most " + MOST_OPTIONS + " options: leave out the weakest.");
    }
    options.add(option);
    return this;
  }

  /** A connection's name, or several with commas for a team. */
  public PanelRequest provider(String name) {
    provider = name;
    return this;
  }

  public PanelRequest preset(Preset preset) {
    models = new ModelChoice(preset, models.experts(), models.chair());
    return this;
  }

  /** The experts' model for this run, as {@code model} or {@code connection/model}. */
  public PanelRequest model(String name) {
    models = new ModelChoice(models.preset(), typed(name), models.chair());
    return this;
  }

  public PanelRequest model(ModelRef exact) {
    models = new ModelChoice(models.preset(), ModelChoice.Pick.of(exact), models.chair());
    return this;
  }

  public PanelRequest chairModel(String name) {
    models = new ModelChoice(models.preset(), models.experts(), typed(name));
    return this;
  }

  public PanelRequest chairModel(ModelRef exact) {
    models = new ModelChoice(models.preset(), models.experts(), ModelChoice.Pick.of(exact));
    return this;
  }

  private static ModelChoice.Pick typed(String name) {
    if (name.isBlank()) {
      throw new InputException("The model's name is empty: give one, or leave the choice out.");
    }
    return new ModelChoice.Pick(null, name.strip());
  }

  /** Continues the session with this name or id, or starts one with this name. */
  public PanelRequest session(String name) {
    session = name;
    followsOn = false;
    return this;
  }

  /** Continues the session with this id, and is refused if that has been deleted meanwhile. */
  public PanelRequest followUp(String sessionId) {
    session = sessionId;
    followsOn = true;
    return this;
  }

  /**
   * Adds what {@link Consilium#attachments} has read. A file or folder replaces the session's
   * earlier version of itself; others of the same name are kept, under longer names.
   */
  public PanelRequest attach(Intake intake) {
    intakes.add(intake);
    return this;
  }

  /**
   * Lets the panel read this folder, whatever its size. Later turns of the session keep it. A run
   * is given what the last estimate of this request found there.
   */
  public PanelRequest repository(Path folder) {
    repository = folder;
    return this;
  }

  /**
   * Adds a Git change, such as {@code main...HEAD}; an empty range is the uncommitted work. With no
   * repository, only the working directory's change is read.
   */
  public PanelRequest diff(String gitRange) {
    range = gitRange.strip();
    return this;
  }

  /**
   * Leaves out one of the session's attachments, a folder of them, or its repository, from now on.
   */
  public PanelRequest without(String attachment) {
    without.add(StringUtils.stripEnd(attachment, "/"));
    return this;
  }

  public PanelRequest origin(Origin who) {
    origin = who;
    return this;
  }

  /**
   * Deals the seats across the team's connections, or across the makers that one gateway serves.
   */
  public PanelRequest team(boolean dealt) {
    team = dealt;
    return this;
  }

  /** Keeps to one provider, even in a session that has been a team. */
  public PanelRequest single() {
    single = true;
    return team(false);
  }

  /** A cap in dollars for this run, in place of the one in the settings. */
  public PanelRequest maxCost(double dollars) {
    maxCost = Limits.checkedCap(dollars);
    return this;
  }

  /** The most rounds of review and voting before the chair decides. */
  public PanelRequest rounds(int most) {
    if (most < 1 || most > MOST_ROUNDS) {
      throw new InputException(
          "A panel cannot run " + most + " rounds: choose from 1 to " + MOST_ROUNDS + ".");
    }
    rounds = most;
    return this;
  }

  /** The approval needed for consensus, as {@code 0.9} or {@code 90%}. */
  public PanelRequest threshold(String text) {
    Matcher number =
        Pattern.compile("(\\d{1,3}|\\d{0,3}[.,]\\d{1,17})\\s*(%?)").matcher(text.strip());
    BigDecimal value =
        number.matches()
            ? new BigDecimal(number.group(1).replace(',', '.'))
                .movePointLeft(2 * number.group(2).length())
            : null;
    if (value == null || value.compareTo(BigDecimal.ONE) > 0) {
      throw new InputException(
          "The threshold cannot be \"%s\": give a fraction from 0 to 1, such as 0.8, or a percentage, such as 80%%."
              .formatted(Words.excerpt(text, 20)));
    }
    threshold = value;
    return this;
  }

  PanelOrder order() {
    return new PanelOrder(
        problem,
        experts,
        provider,
        team,
        single,
        models,
        session,
        followsOn,
        staysOn,
        origin,
        List.copyOf(intakes),
        new RepositoryOrder(repository, range, surveys),
        Set.copyOf(without),
        List.copyOf(options),
        rounds,
        threshold);
  }
}
