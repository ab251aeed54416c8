package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.attachments.Blobs;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.planning.Admissions;
import dev.consilium.report.AnswerText;
import dev.consilium.report.Report;
import dev.consilium.repository.Repositories;
import dev.consilium.repository.StandingContext;
import dev.consilium.run.RunListener;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.LiveConsultations;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.settings.Settings;
import dev.consilium.settings.Spending;
import dev.consilium.store.Archive;
import dev.consilium.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The Java API, and the one place that wires the parts together. It is thread-safe and loads no
 * JavaFX. Methods throw {@link InputException} for anything that the user must correct, and {@link
 * LimitException} at an hourly or daily limit, in both cases before any model is called.
 */
public final class Consilium implements AutoCloseable {
  private final Setup setup;
  private final Database database;
  private final Blobs blobs;
  private final Set<Blobs> holders = ConcurrentHashMap.newKeySet();
  private final Hold untilClosed;
  private final Archive archive;
  private final Admissions admissions;
  private final LiveConsultations live = new LiveConsultations();
  private final Sessions sessions;
  private final RunLauncher launcher;
  private final Runs runs;
  private final Rooms rooms;
  private final Decisions decisions;
  private final Repositories repositories;

  private Consilium(Settings settings) {
    database = new Database(settings.home());
    archive = new Archive(database);
    admissions = new Admissions(database);
    setup = new Setup(settings, admissions);
    blobs = new Blobs(settings.home(), this::usedByRuns);
    untilClosed = new Hold(setup, blobs, holders);
    sessions = new Sessions(database, archive, blobs, setup);
    repositories = new Repositories(setup::settings);
    launcher =
        new RunLauncher(setup, archive, admissions, live, untilClosed::attachments, repositories);
    runs = new Runs(launcher);
    decisions = new Decisions(sessions, launcher);
    rooms = new Rooms(setup, archive, admissions, live, untilClosed::attachments, this::hold);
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

  /** Checks a request and says what it would cost, without calling a model. */
  public Estimate estimate(PanelRequest request) {
    return launcher.estimate(request);
  }

  public PanelRun consult(PanelRequest request) {
    return consult(request, RunListener.NONE);
  }

  /** Starts a panel and returns at once. */
  public PanelRun consult(PanelRequest request, RunListener listener) {
    PanelRun run = launcher.start(request, listener);
    List<Attachment> attached = run.state().spec().material().attachments();
    if (!attached.isEmpty()) {
      // A run that could not be stored has nothing else to hold them.
      Hold hold = hold().keep(attached);
      var _ = run.result().thenRunAsync(hold::close);
    }
    return run;
  }

  /** A stored run, as it stands. */
  public PanelState run(String id) {
    return archive.run(id);
  }

  public Runs runs() {
    return runs;
  }

  public Rooms rooms() {
    return rooms;
  }

  public Sessions sessions() {
    return sessions;
  }

  public Decisions decisions() {
    return decisions;
  }

  public Setup setup() {
    return setup;
  }

  public ExpertLibrary experts() {
    return new ExpertLibrary(setup.settings().home());
  }

  public Repositories repositories() {
    return repositories;
  }

  public StandingContext standingContext() {
    return new StandingContext(setup.settings().home());
  }

  /** What is read through this can be sent until this instance closes. */
  public Attachments attachments() {
    return untilClosed.attachments();
  }

  /** For attachments that should go sooner than that, if they are not sent. */
  public Hold hold() {
    return new Hold(setup, blobs.another(), holders);
  }

  private Optional<Set<String>> usedByRuns() {
    // A backup that is on offer may need more, and it can be this reading that finds the damage.
    return sessions.damage().isPresent()
        ? Optional.empty()
        : Optional.of(archive.sessions().references()).filter(_ -> sessions.damage().isEmpty());
  }

  /** What has counted against the limits lately. */
  public Spending spending() {
    return admissions.ledger(setup.settings()).spending();
  }

  /** A report of the run or room with this id, or of the whole session with this id or name. */
  public Report report(String id) {
    Optional<Entry> one = sessions.entry(Wikilinks.id(id));
    Session session = sessions.get(one.map(Entry::session).orElse(id));
    if (session.latest().isRoom()) {
      return new Report(
          rooms.room(session.latest().id()),
          sessions.linksTo(session.latest().id()),
          attachments(),
          new StoredSurroundings(this));
    }
    return one.isPresent()
        ? report(run(one.get().id()))
        : new Report(
            session.title(),
            sessions.entries(session).stream().map(entry -> run(entry.id())).toList(),
            true,
            attachments(),
            new StoredSurroundings(this));
  }

  public Report report(PanelState run) {
    return new Report(
        AnswerText.title(run), List.of(run), false, attachments(), new StoredSurroundings(this));
  }

  /** Starts opening the store in the background, for a caller that is about to consult. */
  public void warmUp() {
    database.warmUp();
  }

  /** Whether this instance has a run or an exchange going. */
  public boolean isBusy() {
    return live.isBusy();
  }

  /** Stops whatever is running, and waits until it is stored. */
  @Override
  public synchronized void close() {
    live.stopAll();
    repositories.close();
    Hold.closeAll(holders);
    try {
      sessions.close();
      blobs.sweepIfDue();
    } finally {
      setup.close();
      database.close();
    }
  }
}
