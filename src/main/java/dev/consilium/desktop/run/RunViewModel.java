package dev.consilium.desktop.run;

import dev.consilium.ResumeOptions;
import dev.consilium.Runs;
import dev.consilium.Sessions;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Latest;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Pacer;
import dev.consilium.desktop.kit.Page;
import dev.consilium.desktop.kit.Prices;
import dev.consilium.models.Activity;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.report.CallText;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run in view, live or stored, and what can be done to it without typing. For the UI thread. A
 * live run posts nothing here: whoever shows it takes a {@link #snapshot} and calls {@link
 * #update}.
 */
final class RunViewModel {
  private final Runs runs;
  private final Sessions sessions;
  private final Background background;

  private final Consumer<PanelRun> onContinued;
  private final Latest<Optional<PanelState>> runReader = new Latest<>();
  private final Latest<List<Entry>> backlinkReader = new Latest<>();

  private final ObjectProperty<PanelState> stored;
  private final ObjectProperty<RunHeader> header;
  private final ObjectProperty<Trouble> trouble;

  private final ObjectProperty<List<Entry>> backlinks = new SimpleObjectProperty<>(List.of());
  private final Latest<Bill> pricing = new Latest<>();
  private final StringProperty roundPrice = new SimpleStringProperty("");
  private @Nullable PanelRun live;
  private int pricedPass;
  private volatile Source source;

  /** The run is read from {@code followed} while there is one. */
  private record Source(PanelState stored, @Nullable PanelRun followed) {
    RunSnapshot snapshot() {
      if (followed == null) {
        return new RunSnapshot(stored, Map.of());
      }
      // In this order a call that lands meanwhile is in both, never in neither.
      Map<CallKey, Activity> activity = followed.activity();
      return new RunSnapshot(followed.state(), activity);
    }
  }

  /** {@code onContinued} is given the run each time that an action sets it going again. */
  RunViewModel(
      Runs runs,
      Sessions sessions,
      Background background,
      PanelState stored,
      @Nullable PanelRun live,
      Consumer<PanelRun> onContinued) {
    this.runs = runs;
    this.sessions = sessions;
    this.background = background;
    this.stored = new SimpleObjectProperty<>(stored);
    this.live = live;
    this.onContinued = onContinued;
    source = new Source(stored, live);
    RunSnapshot first = snapshot();
    header = new SimpleObjectProperty<>(RunHeader.of(first, followsLive()));
    trouble = new SimpleObjectProperty<>(Trouble.of(first));
  }

  RunSpec spec() {
    return stored.get().spec();
  }

  /** Changes when the run has been read again, or was changed without a model call. */
  ObservableValue<PanelState> stored() {
    return stored;
  }

  ObservableValue<RunHeader> header() {
    return header;
  }

  ObservableValue<Trouble> trouble() {
    return trouble;
  }

  /** {@code action} with what one more round would cost, once that is known. */
  ObservableValue<String> priced(String action) {
    return roundPrice.map(price -> withPrice(action, price));
  }

  /** {@code action} with its own price, which is worked out off the UI thread. */
  ObservableValue<String> priced(String action, Callable<Bill> price) {
    StringProperty text = new SimpleStringProperty(action);
    background.fetch(price, bill -> text.set(withPrice(action, Prices.likely(bill))), _ -> {});
    return text;
  }

  ObservableValue<String> label(Trouble.Remedy remedy) {
    String id = spec().id();
    return remedy.resumes()
        ? new SimpleStringProperty(remedy.label())
        : priced(remedy.label(), () -> runs.prices().ofRetry(id, remedy.speaker()));
  }

  private static String withPrice(String action, String price) {
    return price.isEmpty() ? action : action + " · " + price;
  }

  ObservableValue<List<Entry>> backlinks() {
    return backlinks;
  }

  /** The run, if this window is working on it or has been. */
  Optional<PanelRun> live() {
    return Optional.ofNullable(live);
  }

  private boolean followsLive() {
    return source.followed() != null;
  }

  /** For any thread. */
  RunSnapshot snapshot() {
    return source.snapshot();
  }

  /** A job that hands {@code part} the run as it is by then. */
  Pacer.Job painting(Consumer<RunSnapshot> part) {
    return Pacer.Job.ofLong(() -> part.accept(snapshot()));
  }

  /** Follows the run as it is now, after an action or a navigation has led to it again. */
  void follow(PanelState now, @Nullable PanelRun going) {
    runReader.abandon();
    live = going;
    source = new Source(now, going);
    stored.set(now);
  }

  /** Brings the header, the trouble and the price of another round up to date. */
  void update(RunSnapshot snapshot) {
    header.set(RunHeader.of(snapshot, followsLive()));
    trouble.set(Trouble.of(snapshot));
    PanelState run = snapshot.run();
    if (run.status().isAnswered() && run.pass() != pricedPass) {
      pricedPass = run.pass();
      pricing.fetch(
          () -> runs.prices().ofRound(run.spec().id()),
          bill -> roundPrice.set(Prices.likely(bill)),
          _ -> roundPrice.set(""));
    }
  }

  /** A run that another process is making is seen a call at a time, as each is stored. */
  void reload() {
    readBacklinks();
    if (!followsLive()
        || (live != null && live.result().isDone() && live.state().unsavedWarning().isEmpty())) {
      String id = spec().id();
      runReader.fetch(() -> runs.find(id), found -> found.ifPresent(this::showStored), _ -> {});
    }
  }

  void readBacklinks() {
    String id = spec().id();
    backlinkReader.fetch(() -> sessions.linksTo(id), backlinks::set, _ -> {});
  }

  /** Shows the result of an action that called no model. */
  void changed(PanelState now) {
    // A reading that began before the change would undo it.
    runReader.abandon();
    showStored(now);
  }

  private void showStored(PanelState now) {
    source = new Source(now, null);
    stored.set(now);
  }

  void continued(PanelRun run) {
    onContinued.accept(run);
  }

  static List<Page.Passage> passages(PanelState run) {
    CallText text = new CallText(run);
    Stream<Page.Passage> calls =
        run.replies().keySet().stream()
            .map(
                call ->
                    new Page.Passage(
                        StringUtils.stripEnd(OutcomeText.describe(run.spec(), call), ","),
                        text.of(call)));
    return Stream.concat(
            Stream.of(new Page.Passage(Messages.get("run.problem"), run.spec().problem())), calls)
        .toList();
  }

  void stop() {
    live().ifPresent(PanelRun::stop);
  }

  void apply(Trouble.Remedy remedy) {
    String id = spec().id();
    background.fetch(
        () ->
            remedy.resumes()
                ? runs.resume(id, ResumeOptions.AS_BEFORE)
                : runs.retrySeat(id, remedy.speaker(), ResumeOptions.AS_BEFORE),
        onContinued);
  }

  /** Finds the run's entry in its session. One that is held only in memory has none. */
  void withEntry(Consumer<Entry> use) {
    String id = spec().id();
    background.fetch(() -> sessions.entry(id), entry -> entry.ifPresent(use));
  }
}
