package dev.consilium.planning;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Attachments;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.guard.Guard;
import dev.consilium.models.ModelRef;
import dev.consilium.repository.Change;
import dev.consilium.repository.Repositories;
import dev.consilium.run.Agenda;
import dev.consilium.run.Material;
import dev.consilium.run.RunSpec;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import dev.consilium.sessions.Session;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.store.Archive;
import dev.consilium.store.Filing;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns an order into a checked plan. It calls no model and stores nothing. */
public record PanelPlanner(
    ModelAccess models,
    Archive archive,
    ExpertCatalog catalog,
    Attachments attachments,
    Repositories repositories) {
  public PanelPlan plan(PanelOrder order) {
    Guard guard = new Guard(models.settings());
    Optional<String> name =
        Optional.ofNullable(order.session()).map(typed -> Session.checkedName(typed, guard));
    Optional<Session> session = name.flatMap(archive.sessions()::find);
    if (order.followsOn() && session.isEmpty()) {
      throw Filing.sessionGone();
    }
    List<String> turns = session.map(found -> turns(found, order.origin())).orElse(List.of());
    Optional<RunSpec> earlier = turns.stream().findFirst().map(last -> archive.run(last).spec());

    List<Expert> panel = panel(order, earlier);
    Seating seating =
        new Seating(
            models,
            order.provider(),
            order.team(),
            earlier
                .map(RunSpec::routing)
                .map(kept -> order.single() ? kept.narrowed() : kept)
                .orElse(order.staysOn()),
            order.models());
    List<Seat> seats = seating.seats(panel);
    ModelRef chair = seating.chair(seats.size());
    List<ModelRef> used =
        Stream.concat(seats.stream().map(Seat::model), Stream.of(chair)).distinct().toList();
    Routing routing = seating.routing(used);
    earlier.ifPresent(before -> seating.requireConsent("This session", before.routing(), routing));
    List<String> notes = new ArrayList<>(catalog.problems());
    notes.addAll(seating.notes());
    notes.addAll(models.remoteNotes(used));

    String problem = guard.mask(order.problem());
    if (!problem.equals(order.problem())) {
      notes.add(Guard.notice("the problem"));
    }
    UserText.unfetched(problem).ifPresent(notes::add);
    Material own =
        new Material(
            "",
            LinkedText.of(archive, models.settings(), problem, order.origin(), seating, routing),
            SessionAttachments.of(order, earlier, notes),
            UserText.context(models.settings(), "", new ArrayList<>()),
            null);
    int spare = spare(used, models.material(problem, own, seats.size(), attachments));
    // The rest is for the session's history, and the repository's own context.
    Optional<Repositories.Surveyed> surveyed =
        new SessionRepository(
                repositories, order, earlier.map(spec -> spec.material().codebase()), notes)
            .survey(problem, spare * (turns.isEmpty() ? 9 : 7) / 10);
    own =
        new Material(
            "",
            own.linked(),
            own.attachments(),
            UserText.context(
                models.settings(), surveyed.map(Repositories.Surveyed::context).orElse(""), notes),
            surveyed.map(Repositories.Surveyed::codebase).orElse(null));
    List<String> options = options(order, own, guard, notes);
    Material.Recall recall =
        new Material.Recall(
            archive.lengths(turns),
            used.stream().mapToInt(model -> models.traits(model).inputLimit()).min().orElseThrow(),
            Math.max(
                0,
                spare(used, models.material(problem, own, seats.size(), attachments))
                    - own.turns() * own.tokensPerTurn()));
    History history =
        History.of(archive.recaps(recall.earlier()), recall.context(), recall.spare());
    notes.addAll(history.notes());
    Material material = turns.isEmpty() ? own : own.recalling(recall);
    SharedMaterial shared =
        models.material(problem, material.withHistory(history.text()), seats.size(), attachments);
    used.forEach(model -> notes.addAll(shared.packing(model).notes()));

    String id = "run-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    List<String> references =
        Stream.concat(
                material.attachments().stream().flatMap(Attachment::hashes),
                Wikilinks.in(problem).stream())
            .toList();
    return new PanelPlan(
        new RunSpec(
            id,
            problem,
            seats,
            chair,
            order.rounds(),
            order.threshold(),
            material,
            routing,
            agenda(options, panel, used, seating.choice())),
        shared,
        session,
        notes,
        new Filing(
            name.orElse(null), order.origin(), references, session.map(Session::id).orElse(null)));
  }

  private Agenda agenda(
      List<String> options, List<Expert> panel, List<ModelRef> used, ModelChoice choice) {
    Map<String, String> bench =
        catalog.experts().stream()
            .filter(
                expert ->
                    panel.size() < Seating.MOST_EXPERTS
                        && ExpertCatalog.find(expert.id(), panel).isEmpty())
            .collect(
                Collectors.toMap(Expert::id, Expert::domain, (first, _) -> first, TreeMap::new));
    return new Agenda(
        options,
        bench,
        used.stream().allMatch(model -> models.traits(model).isCompact()),
        false,
        choice);
  }

  /** Newest first. */
  private List<String> turns(Session session, Origin asker) {
    List<Entry> turns = archive.sessions().entries(session.id()).reversed();
    if (!turns.stream().allMatch(turn -> turn.isReadableBy(asker, models.settings()))) {
      throw new InputException(
          "That session's name is taken by one that was not made through MCP: use another, or have the user allow it in Settings.");
    }
    if (turns.stream().anyMatch(Entry::isRoom)) {
      throw new InputException(
          "That session is a room: link to it as [["
              + turns.getFirst().id()
              + "]] in the problem instead.");
    }
    return turns.stream().map(Entry::id).toList();
  }

  /** A session keeps its panel, in each expert's current wording where it still has a file. */
  private List<Expert> panel(PanelOrder order, Optional<RunSpec> earlier) {
    if (order.experts() == null && earlier.isPresent()) {
      return earlier.get().seats().stream()
          .map(Seat::expert)
          .map(expert -> catalog.find(expert.id()).orElse(expert))
          .toList();
    }
    return Seating.panel(catalog, requireNonNullElse(order.experts(), ExpertCatalog.DEFAULT_SET));
  }

  private static int spare(List<ModelRef> used, SharedMaterial material) {
    return used.stream().mapToInt(material::spareTokens).min().orElseThrow();
  }

  private static List<String> options(
      PanelOrder order, Material material, Guard guard, List<String> notes) {
    List<String> own = order.options().stream().map(guard::mask).distinct().toList();
    if (!own.equals(order.options())) {
      notes.add(Guard.notice("an option"));
    }
    List<String> all =
        Stream.concat(material.change().map(_ -> Change.MERGE).stream(), own.stream())
            .distinct()
            .toList();
    if (all.size() > Agenda.MOST_OPTIONS) {
      throw new InputException(
          "A change adds the option \""
              + Change.MERGE
              + "\", and a panel weighs at most "
              + Agenda.MOST_OPTIONS
              + ": leave out one of your own.");
    }
    return all;
  }
}
