package dev.consilium;

import dev.consilium.attachments.Attachments;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.guard.Guard;
import dev.consilium.models.Bill;
import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reopening;
import dev.consilium.panel.Workload;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.planning.Admissions;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.PanelPlan;
import dev.consilium.planning.PanelPlanner;
import dev.consilium.planning.Reseating;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.sessions.LiveConsultations;
import dev.consilium.sessions.Origin;
import dev.consilium.store.Archive;
import dev.consilium.store.Claimed;
import dev.consilium.store.Filing;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Panel runs that exist already: finding them, and taking them further. */
public final class Runs {
  private static final int LONGEST_REMARK = 4000;

  private final Setup setup;
  private final Archive archive;
  private final Admissions admissions;
  private final LiveConsultations live;
  private final Supplier<Attachments> attachments;

  Runs(
      Setup setup,
      Archive archive,
      Admissions admissions,
      LiveConsultations live,
      Supplier<Attachments> attachments) {
    this.setup = setup;
    this.archive = archive;
    this.admissions = admissions;
    this.live = live;
    this.attachments = attachments;
  }

  Estimate estimate(PanelRequest request) {
    ModelAccess models = setup.access();
    return Estimate.of(plan(request, models), models, models.cap(request.maxCost));
  }

  private PanelPlan plan(PanelRequest request, ModelAccess models) {
    return new PanelPlanner(
            models,
            archive,
            new ExpertLibrary(models.settings().home()).catalog(),
            attachments.get())
        .plan(request.order());
  }

  PanelRun start(PanelRequest request, RunListener listener) {
    ModelAccess models = setup.access();
    PanelPlan plan = plan(request, models);
    RunSpec spec = plan.spec();
    Estimate estimate = Estimate.of(plan, models, models.cap(request.maxCost));
    Admissions.Admission admission =
        admissions.admit(
            models, spec.models(), estimate.least(), estimate.least(), estimate.cap(), 0);
    List<PanelEvent> opening =
        new ArrayList<>(List.of(new PanelEvent.Started(Instant.now(), spec)));
    estimate.notes().forEach(note -> opening.add(new PanelEvent.Noted(Instant.now(), note)));
    opening.addAll(capped(request.maxCost));
    return conduct(
        admission.unlessRefused(
            () -> archive.runs().create(spec.id(), spec.problem(), opening, plan.filing())),
        plan.shared(),
        admission,
        listener);
  }

  private static List<PanelEvent> capped(@Nullable Double dollars) {
    return dollars == null ? List.of() : List.of(new PanelEvent.Capped(Instant.now(), dollars));
  }

  public Optional<PanelState> find(String id) {
    return archive.runs().find(id);
  }

  /** The run with this id, if this instance is working on it. */
  public Optional<PanelRun> live(String id) {
    return live.find(id, PanelRun.class);
  }

  /** Goes on with a stopped or failed run from its stored calls, paying for none of them again. */
  public PanelRun resume(String id, ResumeOptions how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> {
          if (run.status().isAnswered()) {
            String cause = id + " already has its answer, so there is nothing to resume";
            throw run.isPartial()
                ? new InputException(cause + ": retry a seat that was lost.", Fix.RETRY_SEAT)
                : new InputException(cause + ".");
          }
          return Reopening.resume(run);
        });
  }

  /** Makes one seat's lost calls again, and then writes the answer anew. */
  public PanelRun retrySeat(String id, String seat, ResumeOptions how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> {
          String letter =
              seat.equalsIgnoreCase(CallKey.CHAIR) ? CallKey.CHAIR : run.spec().letterOf(seat);
          if (Reopening.retryable(answered(run), letter).isEmpty()) {
            throw new InputException(
                run.spec().label(letter) + " lost nothing that can still be made good.");
          }
          return Reopening.retry(run, letter);
        });
  }

  /** One more round from the existing solutions, and a new answer. {@code fact} may be blank. */
  public PanelRun anotherRound(String id, String fact, ResumeOptions how) {
    return addRound(id, fact.isBlank() ? "" : userText(fact), "you asked for one more round", how);
  }

  /** Replaces one of the answer's assumptions. The analyses are not run again. */
  public PanelRun correct(String id, String assumption, String correction, ResumeOptions how) {
    String fact =
        "The assumption \""
            + userText(assumption)
            + "\" is wrong. In fact: "
            + userText(correction);
    return addRound(id, fact, "you corrected an assumption", how);
  }

  private PanelRun addRound(String id, String fact, String why, ResumeOptions how) {
    return reopen(
        id,
        fact.isEmpty() ? originOf(id) : Origin.USER,
        how,
        run -> {
          Stream<PanelEvent> added =
              fact.isEmpty()
                  ? Stream.empty()
                  : Stream.of(new PanelEvent.FactAdded(Instant.now(), fact));
          return Stream.concat(added, Reopening.addRound(answered(run), why).stream()).toList();
        });
  }

  /** Puts a question to one expert. Its reply changes nothing in the result. */
  public PanelRun question(String id, String seat, String question, ResumeOptions how) {
    return reopen(
        id,
        Origin.USER,
        how,
        run -> {
          String letter = answered(run).spec().letterOf(seat);
          if (Solutions.analysis(run, letter).isEmpty()) {
            throw new InputException(
                run.spec().label(letter) + " was dropped from this panel: retry the seat first.");
          }
          return Reopening.aside(run, Steps.QUESTION, letter, userText(question));
        });
  }

  /** Puts the same problem to one plain call of the chair's model. */
  public PanelRun compare(String id, ResumeOptions how) {
    return reopen(
        id,
        originOf(id),
        how,
        run -> Reopening.aside(answered(run), Steps.SINGLE, CallKey.CHAIR, ""));
  }

  /** Closes an open finding, with no model call. The reason stays on the record. */
  public PanelState dismiss(String id, String finding, String reason) {
    String why = userText(reason);
    var _ = archive.run(id);
    return archive
        .runs()
        .reopen(
            id,
            filing(Origin.USER),
            run -> {
              if (run.findings().find(finding).filter(Finding::open).isEmpty()) {
                throw new InputException(
                    id + " has no open finding " + Words.excerpt(finding, 20) + ".");
              }
              return List.of(new PanelEvent.Dismissed(Instant.now(), finding, why));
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
    return new Guard(setup.settings()).mask(text.strip());
  }

  private static PanelState answered(PanelState run) {
    if (!run.status().isAnswered()) {
      throw new InputException(run.spec().id() + " has no answer yet: resume it first.");
    }
    return run;
  }

  private PanelRun reopen(
      String id,
      Origin origin,
      ResumeOptions how,
      Function<PanelState, List<PanelEvent>> reopening) {
    PanelState stored = archive.run(id);
    ModelAccess models = setup.access();
    List<PanelEvent> changes = new ArrayList<>(Reseating.of(stored, models, how.provider()));
    changes.addAll(capped(how.maxCost()));
    PanelState changed = stored.after(changes);
    RunSpec spec = changed.spec();
    SharedMaterial shared =
        models.material(spec.problem(), spec.material(), spec.seats().size(), attachments.get());
    spec.models().forEach(shared::packing);
    // The store refuses one that is still going.
    PanelState next =
        stored.status() == Status.RUNNING ? changed : changed.after(reopening.apply(stored));
    // A run with no answer goes on for as little as an answer takes.
    List<Planned> remaining = new Workload(shared::tokens).remaining(next, true);
    Bill likely = models.forecast(remaining);
    Admissions.Admission admission =
        admissions.admit(
            models,
            spec.models(),
            likely,
            stored.status().isAnswered()
                ? likely
                : models.forecast(remaining.stream().filter(Planned::vital).toList()),
            models.cap(changed.cap().orElse(null)),
            admissions.ledger(models.settings()).spentOn(id, stored.bill().counted()));
    Claimed<PanelEvent, PanelState> run =
        admission.unlessRefused(
            () ->
                archive
                    .runs()
                    .reopen(
                        id,
                        filing(origin),
                        now ->
                            Stream.concat(reopening.apply(now).stream(), changes.stream())
                                .toList()));
    return conduct(run, shared, admission, how.listener());
  }

  /** A run that the user has added words to is theirs, so an MCP client can no longer read it. */
  private static Filing filing(Origin origin) {
    return new Filing(null, origin, List.of());
  }

  private Origin originOf(String id) {
    return archive.entry(id).orElseThrow(() -> Archive.unknown(id)).origin();
  }

  private PanelRun conduct(
      Claimed<PanelEvent, PanelState> run,
      SharedMaterial shared,
      Admissions.Admission admission,
      RunListener listener) {
    String id = run.state().spec().id();
    return live.track(
        id,
        PanelRun.start(
            run.state(), shared, admission.caller(id), run.journal(), this::userText, listener));
  }
}
