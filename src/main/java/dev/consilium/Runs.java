package dev.consilium;

import static java.util.stream.Collectors.toSet;

import dev.consilium.attachments.Attachment;
import dev.consilium.calls.Caller;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Provider;
import dev.consilium.panel.PanelRun;
import dev.consilium.run.CallKey;
import dev.consilium.run.Finding;
import dev.consilium.run.LiveRun;
import dev.consilium.run.Origin;
import dev.consilium.run.Routing;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.RunState;
import dev.consilium.run.Seat;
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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
    Caller caller = engine.caller(models, plan.models(), estimate.cap(), 0);
    engine.admit(models, plan.models());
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
        store.create(plan.id(), plan.problem(), opening, filing), models, caller, listener);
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
    List<RunEvent> changes = new ArrayList<>(reseating(stored, models, how.provider()));
    changes.addAll(capped(how.maxCost()));
    RunState changed = stored.after(changes);
    RunSpec spec = changed.spec();
    Caller caller =
        engine.caller(
            models, spec.models(), models.cap(changed.cap().orElse(null)), stored.bill().counted());
    spec.models()
        .forEach(
            models.material(
                    spec.problem(), spec.material(), spec.seats().size(), consilium.attachments())
                ::packing);
    Underway<RunEvent, RunState> run =
        store.reopen(
            id,
            filing(origin),
            now -> Stream.concat(reopening.apply(now).stream(), changes.stream()).toList());
    return conduct(run, models, caller, how.listener());
  }

  /** A run that the user has added words to is theirs, so an MCP client can no longer read it. */
  private static Filing filing(Origin origin) {
    return new Filing(null, origin, List.of());
  }

  private Origin originOf(String id) {
    return consilium.sessions().entry(id).orElseThrow(() -> Sessions.unknown(id)).origin();
  }

  /**
   * A model gives way to the one now set if it has never answered in this run, as a retired one has
   * not, or if the run failed and the user has named another.
   */
  private static List<RunEvent> reseating(
      RunState run, ModelAccess models, @Nullable String provider) {
    RunSpec spec = run.spec();
    Seating seating =
        new Seating(
            models, provider == null ? null : Provider.named(provider), false, spec.routing());
    Map<String, ModelRef> now =
        new TreeMap<>(Map.of(CallKey.CHAIR, seating.chair(spec.seats().size())));
    seating
        .seats(spec.seats().stream().map(Seat::expert).toList())
        .forEach(seat -> now.put(seat.letter(), seat.model()));
    Set<ModelRef> proven =
        run.replies().keySet().stream().map(call -> spec.model(call.speaker())).collect(toSet());
    now.replaceAll(
        (speaker, model) ->
            provider == null
                    && proven.contains(spec.model(speaker))
                    && !(run.status() == Status.FAILED
                        && models.settings.get(model.provider().modelSetting()).isPresent())
                ? spec.model(speaker)
                : model);
    Routing routing = seating.routing(List.copyOf(now.values()));
    seating.requireConsent("This run", spec.routing(), routing);
    now.entrySet().removeIf(seat -> seat.getValue().equals(spec.model(seat.getKey())));
    if (now.isEmpty() && spec.routing().newDestination(routing.destinations()).isEmpty()) {
      return List.of();
    }
    String note =
        "Part-way through, the run moved to "
            + Words.list(now.values().stream().map(ModelRef::toString).distinct().toList(), "and")
            + ".";
    return Stream.<RunEvent>of(
            new RunEvent.Reseated(Instant.now(), now, routing),
            new RunEvent.Noted(Instant.now(), note))
        .limit(now.isEmpty() || proven.isEmpty() ? 1 : 2)
        .toList();
  }

  private LiveRun conduct(
      Underway<RunEvent, RunState> run, ModelAccess models, Caller caller, RunListener listener) {
    RunSpec spec = run.state().spec();
    SharedMaterial shared =
        models.material(
            spec.problem(), spec.material(), spec.seats().size(), consilium.attachments());
    return engine.track(
        spec.id(),
        PanelRun.start(run.state(), shared, caller, run.journal(), this::userText, listener));
  }
}
