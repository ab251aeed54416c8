package dev.consilium;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.calls.Forecast;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.guard.Guard;
import dev.consilium.models.Bill;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Provider;
import dev.consilium.models.local.LocalModel;
import dev.consilium.panel.History;
import dev.consilium.panel.Workload;
import dev.consilium.run.Entry;
import dev.consilium.run.Material;
import dev.consilium.run.Routing;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Seat;
import dev.consilium.run.Session;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Turns a request into a checked plan with its likely cost. It calls no model and stores nothing.
 */
final class PanelPlanner {

  private final Consilium consilium;
  private final ModelAccess models;
  private final PanelRequest request;
  private final List<String> notes = new ArrayList<>();

  PanelPlanner(Consilium consilium, ModelAccess models, PanelRequest request) {
    this.consilium = consilium;
    this.models = models;
    this.request = request;
  }

  Estimate plan() {
    Optional<Session> session =
        Optional.ofNullable(request.session).flatMap(consilium.sessions()::find);
    List<Entry> turns = session.map(consilium.sessions()::entries).orElse(List.of()).reversed();
    if (!turns.stream().allMatch(turn -> consilium.sessions().isReadable(turn, request.origin))) {
      throw new InputException(
          "That session's name is taken by one that was not made through MCP: use another, or have the user allow it in Settings.");
    }
    if (turns.stream().anyMatch(Entry::isRoom)) {
      throw new InputException(
          "That session is a room: link to it as [["
              + turns.getFirst().id()
              + "]] in the problem instead.");
    }
    Optional<RunSpec> earlier =
        turns.stream().findFirst().map(entry -> consilium.run(entry.id()).spec());
    List<Expert> panel = panel(earlier);
    Seating seating =
        new Seating(
            models,
            request.provider,
            request.team,
            earlier
                .map(RunSpec::routing)
                .map(kept -> request.single ? kept.narrowed() : kept)
                .orElse(request.staysOn));
    List<Seat> seats = seating.seats(panel);
    ModelRef chair = seating.chair(seats.size());
    List<ModelRef> used =
        Stream.concat(seats.stream().map(Seat::model), Stream.of(chair)).distinct().toList();
    Routing routing = seating.routing(used);
    earlier.ifPresent(before -> seating.requireConsent("This session", before.routing(), routing));
    notes.addAll(seating.notes());
    notes.addAll(models.remoteNotes(used));

    String problem = new Guard(models.settings).mask(request.problem);
    if (!problem.equals(request.problem)) {
      notes.add(Guard.notice("the problem"));
    }
    Material material =
        new Material(
            "",
            Linked.text(consilium, problem, request.origin, seating, routing),
            SessionAttachments.of(request, earlier, notes));
    SharedMaterial bare = models.material(problem, material, seats.size(), consilium.attachments());
    History history =
        History.of(
            turns.stream().map(entry -> consilium.run(entry.id())).iterator(),
            turns.size(),
            used.stream().mapToInt(model -> models.traits(model).inputLimit()).min().orElseThrow(),
            used.stream().mapToInt(bare::spareTokens).min().orElseThrow());
    notes.addAll(history.notes());
    material = new Material(history.text(), material.linked(), material.attachments());
    String id = "run-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    return estimate(
        new RunSpec(
            id, problem, seats, chair, request.rounds, request.threshold, material, routing),
        session);
  }

  /** A session keeps its panel, in each expert's current wording where it still has a file. */
  private List<Expert> panel(Optional<RunSpec> earlier) {
    ExpertCatalog catalog = consilium.experts().catalog();
    notes.addAll(catalog.problems());
    if (request.experts == null && earlier.isPresent()) {
      return earlier.get().seats().stream()
          .map(Seat::expert)
          .map(expert -> catalog.find(expert.id()).orElse(expert))
          .toList();
    }
    return Seating.panel(catalog, requireNonNullElse(request.experts, ExpertCatalog.DEFAULT_SET));
  }

  private Estimate estimate(RunSpec spec, Optional<Session> session) {
    SharedMaterial shared =
        models.material(
            spec.problem(), spec.material(), spec.seats().size(), consilium.attachments());
    spec.models().forEach(model -> notes.addAll(shared.packing(model).notes()));
    Workload workload = new Workload(shared);
    Forecast forecast = new Forecast(models, models.habits());
    Bill least = forecast.of(workload.whole(spec, true));

    Optional<ModelRef> embedded =
        spec.models().stream().filter(model -> model.provider() == Provider.LOCAL).findFirst();
    embedded.ifPresent(_ -> notes.add(LocalModel.CAUTION));
    return new Estimate(
        spec,
        least,
        forecast.of(workload.whole(spec, false)),
        models.cap(request.maxCost),
        embedded.flatMap(model -> models.local.time(LocalModel.named(model.name()), least.usage())),
        session,
        notes);
  }
}
