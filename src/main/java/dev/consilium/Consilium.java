package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.calls.Budget;
import dev.consilium.calls.Caller;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.calls.Throttles;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.models.ModelRef;
import dev.consilium.panel.PanelRun;
import dev.consilium.report.Report;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunState;
import dev.consilium.run.Session;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Settings;
import dev.consilium.settings.Spending;
import dev.consilium.store.Database;
import dev.consilium.store.Filing;
import dev.consilium.store.RunStore;
import dev.consilium.store.SpendingStore;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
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
  private final Sessions sessions;

  private Consilium(Settings settings) {
    setup = new Setup(settings);
    database = new Database(settings.home());
    runs = new RunStore(database);
    sessions = new Sessions(database, setup);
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

  public ExpertLibrary experts() {
    return new ExpertLibrary(setup.settings().home());
  }

  public Sessions sessions() {
    return sessions;
  }

  public Attachments attachments() {
    return new Attachments(setup.settings());
  }

  /** What has counted against the limits lately. */
  public Spending spending() {
    return ledger(setup.settings()).spending();
  }

  /** Checks a request and says what it would cost, without calling a model. */
  public Estimate estimate(PanelRequest request) {
    return new PanelPlanner(this, setup.access(), request).plan();
  }

  public LiveRun consult(PanelRequest request) {
    return consult(request, RunListener.NONE);
  }

  /** Starts a panel and returns at once. */
  public LiveRun consult(PanelRequest request, RunListener listener) {
    ModelAccess models = setup.access();
    Estimate estimate = new PanelPlanner(this, models, request).plan();
    Caller caller = caller(models, estimate.plan().models(), estimate.cap(), 0);
    if (estimate.least().counted() > 0) {
      ledger(models.settings).admit();
    }
    List<RunEvent> opening =
        new ArrayList<>(List.of(new RunEvent.Started(Instant.now(), estimate.plan())));
    estimate.notes().forEach(note -> opening.add(new RunEvent.Noted(Instant.now(), note)));
    RunState state = RunState.of(opening);
    List<String> references =
        estimate.plan().material().attachments().stream().flatMap(Attachment::hashes).toList();
    runs.create(
        opening,
        state,
        new Filing(
            request.session == null ? null : sessions.checkedName(request.session),
            request.origin,
            references));
    return start(state, models, caller, listener);
  }

  /**
   * Goes on with a stopped or failed run from its stored calls, paying for none of them again.
   *
   * @param maxCost a cap for the whole run, or null for the one in the settings
   */
  public LiveRun resume(String id, @Nullable Double maxCost, RunListener listener) {
    RunState stored = run(id);
    ModelAccess models = setup.access();
    Caller caller =
        caller(models, stored.spec().models(), models.cap(maxCost), stored.bill().counted());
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
    return start(resumed, models, caller, listener);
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

  private LiveRun start(RunState state, ModelAccess models, Caller caller, RunListener listener) {
    String id = state.spec().id();
    SharedMaterial shared =
        models.material(
            state.spec().problem(), state.spec().material(), state.spec().seats().size());
    LiveRun run = PanelRun.start(state, shared, caller, runs::append, listener);
    live.put(id, run);
    var _ = run.result().thenRun(() -> live.remove(id, run));
    return run;
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<LiveRun> live(String id) {
    return Optional.ofNullable(live.get(id));
  }

  public RunState run(String id) {
    return runs.find(id).orElseThrow(() -> Sessions.unknown(id));
  }

  /** A report of the run with this id, or of the whole session with this id or name. */
  public Report report(String id) {
    return runs.find(id)
        .map(this::report)
        .orElseGet(
            () -> {
              Session session = sessions.get(id);
              return new Report(
                  session.title(),
                  sessions.entries(session).stream().map(entry -> run(entry.id())).toList(),
                  true,
                  attachments());
            });
  }

  public Report report(RunState run) {
    return new Report(Words.excerpt(run.spec().problem(), 90), List.of(run), false, attachments());
  }

  /** Stops whatever is running, and waits until it is stored. */
  @Override
  public void close() {
    List<LiveRun> running = List.copyOf(live.values());
    running.forEach(LiveRun::stop);
    running.forEach(LiveRun::await);
    sessions.close();
    setup.close();
    database.close();
  }
}
