package dev.consilium;

import dev.consilium.attachments.Attachment;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.guard.Guard;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.Workload;
import dev.consilium.run.CallKey;
import dev.consilium.run.Finding;
import dev.consilium.run.LiveRun;
import dev.consilium.run.Origin;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import dev.consilium.run.Wikilinks;
import dev.consilium.store.Database;
import dev.consilium.store.EventStore;
import dev.consilium.store.Filing;
import dev.consilium.store.Underway;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Panel runs that exist already: finding them, and taking them further. */
public final class Runs {
  private static final int LONGEST_REMARK = 4000;

  private final Consilium consilium;
  private final Engine engine;
  private final EventStore<RunEvent, RunState> store;

  Runs(Consilium consilium, Engine engine, Database database) {
    this.consilium = consilium;
    this.engine = engine;
    store = EventStore.ofRuns(database);
  }

  LiveRun start(PanelRequest request, RunListener listener) {
    ModelAccess models = consilium.setup().access();
    Estimate estimate = new PanelPlanner(consilium, models, request).plan();
    RunSpec plan = estimate.plan();
    Engine.Admission admission =
        engine.admit(models, plan.models(), estimate.least(), estimate.least(), estimate.cap(), 0);
    List<RunEvent> opening = new ArrayList<>(List.of(new RunEvent.Started(Instant.now(), plan)));
    estimate.notes().forEach(note -> opening.add(new RunEvent.Noted(Instant.now(), note)));
    opening.addAll(capped(request.maxCost));
    List<String> references =
        Stream.concat(
                plan.material().attachments().stream().flatMap(Attachment::hashes),
                Wikilinks.in(plan.problem()).stream())
            .toList();
    Filing filing =
        new Filing(
            request.session == null ? null : consilium.sessions().checkedName(request.session),
            request.origin,
            references);
    return conduct(
        store.create(plan.id(), plan.problem(), opening, filing), models, admission, listener);
  }

  private static List<RunEvent> capped(@Nullable Double dollars) {
    return dollars == null ? List.of() : List.of(new RunEvent.Capped(Instant.now(), dollars));
  }

  public Optional<RunState> find(String id) {
    return store.find(id);
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<LiveRun> live(String id) {
    return engine.live(id, LiveRun.class);
  }

  /** Goes on with a stopped or failed run from its stored calls, paying for none of them again. */
  public LiveRun resume(String id, Onward how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> {
          if (run.status().isAnswered()) {
            String advice = run.isPartial() ? ": retry a seat that was lost with --seat." : ".";
            throw new InputException(
                id + " already has its answer, so there is nothing to resume" + advice);
          }
          return List.of(new RunEvent.Resumed(Instant.now()));
        });
  }

  /** Makes one seat's lost calls again, and then writes the answer anew. */
  public LiveRun retrySeat(String id, String seat, Onward how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> {
          String letter =
              seat.equalsIgnoreCase(CallKey.CHAIR) ? CallKey.CHAIR : run.spec().letterOf(seat);
          if (answered(run).retryable(letter).isEmpty()) {
            throw new InputException(
                run.spec().label(letter) + " lost nothing that can still be made good.");
          }
          return List.of(new RunEvent.SeatRetried(Instant.now(), letter));
        });
  }

  /** One more round from the existing solutions, and a new answer. {@code fact} may be blank. */
  public LiveRun anotherRound(String id, String fact, Onward how) {
    return addRound(id, fact.isBlank() ? "" : userText(fact), "you asked for one more round", how);
  }

  /** Replaces one of the answer's assumptions. The analyses are not run again. */
  public LiveRun correct(String id, String assumption, String correction, Onward how) {
    String fact =
        "The assumption \""
            + userText(assumption)
            + "\" is wrong. In fact: "
            + userText(correction);
    return addRound(id, fact, "you corrected an assumption", how);
  }

  private LiveRun addRound(String id, String fact, String why, Onward how) {
    return reopen(
        id,
        fact.isEmpty() ? originOf(id) : Origin.USER,
        how,
        run -> {
          answered(run);
          RunEvent round = new RunEvent.RoundAdded(Instant.now(), why);
          return fact.isEmpty()
              ? List.of(round)
              : List.of(new RunEvent.FactAdded(Instant.now(), fact), round);
        });
  }

  /** Puts a question to one expert. Its reply changes nothing in the result. */
  public LiveRun question(String id, String seat, String question, Onward how) {
    return reopen(
        id,
        Origin.USER,
        how,
        run -> {
          String letter = answered(run).spec().letterOf(seat);
          if (run.analysis(letter).isEmpty()) {
            throw new InputException(
                run.spec().label(letter) + " was dropped from this panel: retry the seat first.");
          }
          return List.of(new RunEvent.Questioned(Instant.now(), letter, userText(question)));
        });
  }

  /** Puts the same problem to one plain call of the chair's model. */
  public LiveRun compare(String id, Onward how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> {
          answered(run);
          return List.of(new RunEvent.Compared(Instant.now()));
        });
  }

  /** Closes an open finding, with no model call. The reason stays on the record. */
  public RunState dismiss(String id, String finding, String reason) {
    String why = userText(reason);
    var _ = originOf(id);
    return store
        .reopen(
            id,
            filing(Origin.USER),
            run -> {
              if (run.findings().find(finding).filter(Finding::open).isEmpty()) {
                throw new InputException(
                    id + " has no open finding " + Words.excerpt(finding, 20) + ".");
              }
              return List.of(new RunEvent.Dismissed(Instant.now(), finding, why));
            })
        .state();
  }

  private String userText(String text) {
    if (text.isBlank() || text.length() > LONGEST_REMARK) {
      throw new InputException(
          "That needs 1 to "
              + Words.number(LONGEST_REMARK)
              + " characters: put anything longer in a follow-up.");
    }
    return new Guard(consilium.setup().settings()).mask(text.strip());
  }

  private static RunState answered(RunState run) {
    if (!run.status().isAnswered()) {
      throw new InputException(run.spec().id() + " has no answer yet: resume it first.");
    }
    return run;
  }

  private LiveRun reopen(
      String id, Origin origin, Onward how, Function<RunState, List<RunEvent>> reopening) {
    RunState stored = consilium.run(id);
    ModelAccess models = consilium.setup().access();
    List<RunEvent> changes = new ArrayList<>(Reseating.of(stored, models, how.provider()));
    changes.addAll(capped(how.maxCost()));
    RunState changed = stored.after(changes);
    RunSpec spec = changed.spec();
    SharedMaterial shared = material(spec, models);
    spec.models().forEach(shared::packing);
    // The store refuses one that is still going.
    RunState next =
        stored.status() == Status.RUNNING ? changed : changed.after(reopening.apply(stored));
    // A run with no answer goes on for as little as an answer takes.
    Workload workload = new Workload(shared);
    Forecast forecast = new Forecast(models, models.habits());
    Bill likely = forecast.of(workload.remaining(next));
    Engine.Admission admission =
        engine.admit(
            models,
            spec.models(),
            likely,
            stored.status().isAnswered() ? likely : forecast.of(workload.vital(next)),
            models.cap(changed.cap().orElse(null)),
            engine.ledger(models.settings).spentOn(id, stored.bill().counted()));
    Underway<RunEvent, RunState> run =
        admission.unlessRefused(
            () ->
                store.reopen(
                    id,
                    filing(origin),
                    now ->
                        Stream.concat(reopening.apply(now).stream(), changes.stream()).toList()));
    return conduct(run, models, admission, how.listener());
  }

  private SharedMaterial material(RunSpec spec, ModelAccess models) {
    return models.material(
        spec.problem(), spec.material(), spec.seats().size(), consilium.attachments());
  }

  /** A run that the user has added words to is theirs, so an MCP client can no longer read it. */
  private static Filing filing(Origin origin) {
    return new Filing(null, origin, List.of());
  }

  private Origin originOf(String id) {
    return consilium.sessions().entry(id).orElseThrow(() -> Sessions.unknown(id)).origin();
  }

  private LiveRun conduct(
      Underway<RunEvent, RunState> run,
      ModelAccess models,
      Engine.Admission admission,
      RunListener listener) {
    RunSpec spec = run.state().spec();
    return engine.track(
        spec.id(),
        PanelRun.start(
            run.state(),
            material(spec, models),
            admission.caller(spec.id()),
            run.journal(),
            this::userText,
            listener));
  }
}
