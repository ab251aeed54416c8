package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.calls.Budget;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Throttles;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.Bill;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Provider;
import dev.consilium.models.local.LocalModel;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.Workload;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.RunSummary;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Settings;
import dev.consilium.settings.Spending;
import dev.consilium.store.Database;
import dev.consilium.store.RunStore;
import dev.consilium.store.SpendingStore;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The Java API, and the one place that wires the parts together. It is thread-safe and loads no
 * JavaFX. Methods throw {@link InputException} for anything that the user must correct, before any
 * model is called.
 */
public final class Consilium implements AutoCloseable {
  private final Setup setup;
  private final Database database;
  private final RunStore runs;
  private final Throttles throttles = new Throttles();
  private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
  private final ExpertCatalog experts = ExpertCatalog.builtIn();

  private Consilium(Settings settings) {
    setup = new Setup(settings);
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

  public Setup setup() {
    return setup;
  }

  public ExpertCatalog experts() {
    return experts;
  }

  /** What has counted against the limits lately. */
  public Spending spending() {
    return ledger(setup.settings()).spending();
  }

  /** Checks a request and says what it would cost, without calling a model. */
  public Estimate estimate(PanelRequest request) {
    return estimate(request, setup.access());
  }

  private Estimate estimate(PanelRequest request, ModelAccess models) {
    List<Expert> panel =
        Seating.panel(experts, requireNonNullElse(request.experts, ExpertCatalog.DEFAULT_SET));
    Seating seating = new Seating(models, request.provider, request.team);
    String id = "run-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    RunSpec spec =
        new RunSpec(
            id,
            request.problem,
            seating.seats(panel),
            seating.chair(panel.size()),
            request.rounds,
            request.threshold);
    Bill least = Workload.estimate(spec, models, true);
    Optional<ModelRef> embedded =
        spec.models().stream().filter(model -> model.provider() == Provider.LOCAL).findFirst();
    List<String> notes = new ArrayList<>(seating.notes());
    embedded.ifPresent(_ -> notes.add(LocalModel.CAUTION));
    return new Estimate(
        spec,
        least,
        Workload.estimate(spec, models, false),
        requireNonNullElse(request.maxCost, Limits.of(models.settings).runCost()),
        embedded.flatMap(model -> models.local.time(LocalModel.named(model.name()), least.usage())),
        notes);
  }

  public LiveRun consult(PanelRequest request) {
    return consult(request, RunListener.NONE);
  }

  /** Starts a panel and returns at once. */
  public LiveRun consult(PanelRequest request, RunListener listener) {
    ModelAccess models = setup.access();
    Estimate estimate = estimate(request, models);
    Caller caller = caller(models, estimate.plan().models(), estimate.cap(), 0);
    if (estimate.least().counted() > 0) {
      ledger(models.settings).admit();
    }
    List<RunEvent> opening =
        new ArrayList<>(List.of(new RunEvent.Started(Instant.now(), estimate.plan())));
    estimate.notes().forEach(note -> opening.add(new RunEvent.Noted(Instant.now(), note)));
    return start(runs.create(opening), caller, listener);
  }

  /**
   * Goes on with a stopped or failed run from its stored calls, paying for none of them again.
   *
   * @param maxCost a cap for the whole run, or null for the one in the settings
   */
  public LiveRun resume(String id, @Nullable Double maxCost, RunListener listener) {
    RunState stored = run(id);
    ModelAccess models = setup.access();
    double cap =
        maxCost == null ? Limits.of(models.settings).runCost() : PanelRequest.checkedCap(maxCost);
    Caller caller = caller(models, stored.spec().models(), cap, stored.bill().counted());
    RunState resumed =
        runs.reopen(
            id,
            run -> {
              if (run.status().isAnswered()) {
                throw new InputException(
                    "Run " + id + " already has its answer, so there is nothing to resume.");
              }
              return new RunEvent.Resumed(Instant.now());
            });
    return start(resumed, caller, listener);
  }

  private Caller caller(ModelAccess models, List<ModelRef> needed, double cap, double spent) {
    // A missing key or model is the user's to fix before anything is stored or spent.
    needed.forEach(models::open);
    Duration backoff =
        Duration.ofMillis(
            (long) (models.settings.positiveNumber("CONSULT_RETRY_SECONDS", 1) * 1000) + 1);
    return new Caller(models, throttles, new Budget(cap, spent, ledger(models.settings)), backoff);
  }

  private SpendingStore ledger(Settings settings) {
    return new SpendingStore(database, Limits.of(settings), InstantSource.system());
  }

  private LiveRun start(RunState state, Caller caller, RunListener listener) {
    String id = state.spec().id();
    LiveRun run = PanelRun.start(state, caller, runs::append, listener);
    live.put(id, run);
    var _ = run.result().thenRun(() -> live.remove(id, run));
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
    setup.close();
    database.close();
  }
}
