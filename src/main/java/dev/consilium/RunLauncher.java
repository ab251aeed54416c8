package dev.consilium;

import dev.consilium.attachments.Attachments;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.guard.Guard;
import dev.consilium.models.Bill;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Workload;
import dev.consilium.planning.Admissions;
import dev.consilium.planning.History;
import dev.consilium.planning.ModelAccess;
import dev.consilium.planning.PanelPlan;
import dev.consilium.planning.PanelPlanner;
import dev.consilium.planning.Reseating;
import dev.consilium.repository.Library;
import dev.consilium.repository.Repositories;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.sessions.LiveConsultations;
import dev.consilium.sessions.Origin;
import dev.consilium.store.Archive;
import dev.consilium.store.Claimed;
import dev.consilium.store.Filing;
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

/** Sets a run going, new or stored, once its cost and the limits allow. */
record RunLauncher(
    Setup setup,
    Archive archive,
    Admissions admissions,
    LiveConsultations live,
    Supplier<Attachments> attachments,
    Repositories repositories) {
  private static final int LONGEST_REMARK = 4000;

  Estimate estimate(PanelRequest request) {
    request.surveys.clear();
    ModelAccess models = setup.access();
    return Estimate.of(plan(request, models), models, models.cap(request.maxCost), 0);
  }

  private PanelPlan plan(PanelRequest request, ModelAccess models) {
    return new PanelPlanner(
            models,
            archive,
            new ExpertLibrary(models.settings().home()).catalog(),
            attachments.get(),
            repositories)
        .plan(request.order());
  }

  PanelRun start(PanelRequest request, RunListener listener) {
    ModelAccess models = setup.access();
    PanelPlan plan = plan(request, models);
    request.surveys.clear();
    Estimate estimate =
        Estimate.of(
            plan,
            models,
            models.cap(request.maxCost),
            admissions.ledger(models.settings()).spending().dollars());
    RunSpec spec = estimate.plan();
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

  String userText(String text) {
    if (text.isBlank() || text.length() > LONGEST_REMARK) {
      throw new InputException(
          "That needs 1 to "
              + Words.number(LONGEST_REMARK)
              + " characters: put anything longer in a follow-up.");
    }
    return new Guard(setup.settings()).mask(text.strip());
  }

  PanelRun reopen(
      String id,
      Origin origin,
      ResumeOptions how,
      Function<PanelState, List<PanelEvent>> reopening) {
    PanelState stored = archive.run(id);
    ModelAccess models = setup.access();
    List<PanelEvent> changes = new ArrayList<>(Reseating.of(stored, models, how.provider()));
    changes.addAll(capped(how.maxCost()));
    // The store refuses one that is still going.
    PanelState next =
        stored.status() == Status.RUNNING
            ? stored.after(changes)
            : stored.after(reopening.apply(stored)).after(changes);
    RunSpec spec = next.spec();
    SharedMaterial shared = material(next, models);
    spec.models().forEach(shared::packing);

    // A run with no answer goes on for as little as an answer takes.
    List<Planned> remaining = new Workload(shared).remaining(next, true);
    Bill likely = models.forecast(remaining);
    Admissions.Admission admission =
        admissions.admit(
            models,
            spec.models(),
            likely,
            stored.status().isAnswered()
                ? likely
                : models.forecast(remaining.stream().filter(Planned::vital).toList()),
            models.cap(next.cap().orElse(null)),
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

  /** Stores something that the user says of a run that has ended. */
  PanelState remark(String id, Function<PanelState, PanelEvent.Remark> remark) {
    var _ =
        archive.entry(id).filter(entry -> !entry.isRoom()).orElseThrow(() -> Archive.unknown(id));
    return archive
        .runs()
        .reopen(id, filing(Origin.USER), run -> List.of(remark.apply(run)))
        .state();
  }

  SharedMaterial material(PanelState run, ModelAccess models) {
    RunSpec spec = run.spec();
    return models.material(
        spec.problem(),
        spec.material().withHistory(History.readBy(run, archive)),
        spec.seats().size(),
        attachments.get());
  }

  /** A run that the user has added words to is theirs, so an MCP client can no longer read it. */
  static Filing filing(Origin origin) {
    return new Filing(null, origin, List.of());
  }

  private PanelRun conduct(
      Claimed<PanelEvent, PanelState> run,
      SharedMaterial shared,
      Admissions.Admission admission,
      RunListener listener) {
    String id = run.state().spec().id();
    Optional<Library> library =
        run.state()
            .spec()
            .material()
            .repository()
            .filter(codebase -> codebase.turns() > 0)
            .flatMap(repositories::library);
    return live.track(
        id,
        PanelRun.start(
            run.state(),
            shared,
            library,
            admission.caller(id),
            run.journal(),
            this::userText,
            listener));
  }
}
