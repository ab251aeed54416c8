package dev.consilium;

import dev.consilium.attachments.Attachment;
import dev.consilium.calls.Caller;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.LiveRun;
import dev.consilium.run.Origin;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Wikilinks;
import dev.consilium.store.Database;
import dev.consilium.store.EventStore;
import dev.consilium.store.Filing;
import dev.consilium.store.Underway;
import dev.consilium.support.InputException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Panel runs that exist already: finding them, and taking them further. */
public final class Runs {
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
    Caller caller = engine.caller(models, plan.models(), estimate.cap(), 0);
    engine.admit(models, plan.models());
    List<RunEvent> opening = new ArrayList<>(List.of(new RunEvent.Started(Instant.now(), plan)));
    estimate.notes().forEach(note -> opening.add(new RunEvent.Noted(Instant.now(), note)));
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
        store.create(plan.id(), plan.problem(), opening, filing), models, caller, listener);
  }

  public Optional<RunState> find(String id) {
    return store.find(id);
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<LiveRun> live(String id) {
    return engine.live(id, LiveRun.class);
  }

  /**
   * Goes on with a stopped or failed run from its stored calls, paying for none of them again.
   *
   * @param maxCost a cap for the whole run, or null for the one in the settings
   */
  public LiveRun resume(String id, @Nullable Double maxCost, RunListener listener) {
    return reopen(
        id,
        maxCost,
        listener,
        run -> {
          if (run.status().isAnswered()) {
            throw new InputException(
                id + " already has its answer, so there is nothing to resume.");
          }
          return List.of(new RunEvent.Resumed(Instant.now()));
        });
  }

  private LiveRun reopen(
      String id,
      @Nullable Double maxCost,
      RunListener listener,
      Function<RunState, List<RunEvent>> reopening) {
    RunState stored = consilium.run(id);
    ModelAccess models = consilium.setup().access();
    Caller caller =
        engine.caller(models, stored.spec().models(), models.cap(maxCost), stored.bill().counted());
    Origin origin = consilium.sessions().entry(id).orElseThrow().origin();
    return conduct(
        store.reopen(id, new Filing(null, origin, List.of()), reopening), models, caller, listener);
  }

  private LiveRun conduct(
      Underway<RunEvent, RunState> run, ModelAccess models, Caller caller, RunListener listener) {
    RunSpec spec = run.state().spec();
    SharedMaterial shared = models.material(spec.problem(), spec.material(), spec.seats().size());
    return engine.track(
        spec.id(), PanelRun.start(run.state(), shared, caller, run.journal(), listener));
  }
}
