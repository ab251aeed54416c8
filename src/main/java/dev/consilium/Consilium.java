package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.calls.Caller;
import dev.consilium.calls.Throttles;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Models;
import dev.consilium.models.Provider;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.RunSummary;
import dev.consilium.settings.Settings;
import dev.consilium.store.Database;
import dev.consilium.store.RunStore;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The Java API, and the one place that wires the parts together. It is thread-safe and loads no
 * JavaFX. Methods throw {@link InputException} for anything that the user must correct, before any
 * model is called.
 */
public final class Consilium implements AutoCloseable {
  private final Settings settings;
  private final Models models;
  private final Database database;
  private final RunStore runs;
  private final Throttles throttles = new Throttles();
  private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
  private final ExpertCatalog experts = ExpertCatalog.builtIn();

  private Consilium(Settings settings) {
    this.settings = settings;
    models = new Models(settings);
    database = new Database(settings.home());
    runs = new RunStore(database);
  }

  /** Uses this process's environment, and the {@code .env} file that it points to. */
  public static Consilium open() {
    return open(System.getenv());
  }

  /** Uses {@code environment} in place of the process's. */
  public static Consilium open(Map<String, String> environment) {
    return new Consilium(Settings.load(environment));
  }

  public static String version() {
    return requireNonNullElse(
        Consilium.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  public Settings settings() {
    return settings;
  }

  public ExpertCatalog experts() {
    return experts;
  }

  public List<Provider> providers() {
    return models.providersSetUp();
  }

  public LiveRun consult(PanelRequest request) {
    return consult(request, RunListener.NONE);
  }

  /** Starts a panel and returns at once. */
  public LiveRun consult(PanelRequest request, RunListener listener) {
    RunSpec spec = new Seating(settings, models).plan(request, experts);
    spec.models().forEach(models::open);
    RunState state = runs.create(new RunEvent.Started(Instant.now(), spec));
    Duration backoff =
        Duration.ofMillis((long) (settings.positiveNumber("CONSULT_RETRY_SECONDS", 1) * 1000) + 1);
    LiveRun run =
        PanelRun.start(state, new Caller(models, throttles, backoff), runs::append, listener);
    live.put(spec.id(), run);
    var _ = run.result().thenRun(() -> live.remove(spec.id(), run));
    return run;
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<LiveRun> live(String id) {
    return Optional.ofNullable(live.get(id));
  }

  /** Every stored run, newest first. */
  public List<RunSummary> runs() {
    return runs.list();
  }

  public RunState run(String id) {
    return runs.find(id)
        .orElseThrow(
            () -> new InputException("There is no run \"" + Words.excerpt(id, 40) + "\"."));
  }

  /** Stops whatever is running, and waits until it is stored. */
  @Override
  public void close() {
    List<LiveRun> running = List.copyOf(live.values());
    running.forEach(LiveRun::stop);
    running.forEach(LiveRun::await);
    models.close();
    database.close();
  }
}
