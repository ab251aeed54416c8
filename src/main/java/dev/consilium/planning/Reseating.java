package dev.consilium.planning;

import static java.util.stream.Collectors.toSet;

import dev.consilium.experts.Expert;
import dev.consilium.models.ModelRef;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.run.Agenda;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunSpec;
import dev.consilium.run.Status;
import dev.consilium.seats.ModelChoice;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which models make the calls of a run that is taken up again. */
public final class Reseating {
  private Reseating() {}

  /**
   * A model gives way to the one now set if it has never answered in this run, as a retired one has
   * not, or if the run failed and the user has named another.
   */
  public static List<PanelEvent> of(PanelState run, ModelAccess models, @Nullable String provider) {
    RunSpec spec = run.spec();
    Seating seating = new Seating(models, provider, false, spec.routing(), choice(spec, provider));
    Map<String, ModelRef> now =
        new TreeMap<>(Map.of(CallKey.CHAIR, seating.chair(spec.seats().size())));
    seating
        .seats(spec.seats().stream().map(Seat::expert).toList())
        .forEach(seat -> now.put(seat.letter(), seat.model()));
    Set<ModelRef> proven =
        run.replies().keySet().stream()
            .map(call -> run.step(call).model(spec, call))
            .collect(toSet());
    now.replaceAll(
        (speaker, model) ->
            provider == null
                    && proven.contains(spec.model(speaker))
                    && !(run.status() == Status.FAILED
                        && models
                            .settings()
                            .find(models.connections().of(model).modelSetting())
                            .isPresent())
                ? spec.model(speaker)
                : model);
    Routing routing = seating.routing(List.copyOf(now.values()));
    seating.requireKnownHosts("This run", spec.routing(), routing.destinations());
    now.entrySet().removeIf(seat -> seat.getValue().equals(spec.model(seat.getKey())));
    if (now.isEmpty() && spec.routing().newDestination(routing.destinations()).isEmpty()) {
      return List.of();
    }
    String note =
        "Part-way through, the run moved to "
            + Words.list(now.values().stream().map(ModelRef::toString).distinct().toList(), "and")
            + ".";
    return Stream.<PanelEvent>of(
            new PanelEvent.Reseated(Instant.now(), now, routing),
            new PanelEvent.Noted(Instant.now(), note))
        .limit(now.isEmpty() || proven.isEmpty() ? 1 : 2)
        .toList();
  }

  /** Gives one more expert a seat, on a connection that the run already uses. */
  public static PanelEvent.Seated added(RunSpec spec, Expert expert, ModelAccess models) {
    List<Expert> experts = spec.seats().stream().map(Seat::expert).toList();
    if (experts.stream().anyMatch(seated -> seated.id().equals(expert.id()))) {
      throw new InputException(expert.label() + " is already on this panel.");
    }
    if (experts.size() >= Seating.MOST_EXPERTS) {
      throw new InputException(
          "The panel is full, with "
              + Seating.MOST_EXPERTS
              + " experts: ask a follow-up of another panel.");
    }
    Seating seating = new Seating(models, null, false, spec.routing(), choice(spec, null));
    Seat seat =
        seating.seats(Stream.concat(experts.stream(), Stream.of(expert)).toList()).getLast();
    Routing routing = seating.routing(spec.with(seat).models());
    seating.requireKnownHosts("This run", spec.routing(), routing.destinations());
    return new PanelEvent.Seated(Instant.now(), seat, routing);
  }

  /** Models that were named for the run stay, unless the user now names a provider. */
  private static ModelChoice choice(RunSpec spec, @Nullable String provider) {
    ModelChoice chosen =
        Optional.ofNullable(spec.agenda()).map(Agenda::models).orElse(ModelChoice.USUAL);
    // An earlier move to another provider has left them behind.
    boolean inUse =
        Stream.of(chosen.experts(), chosen.chair())
            .allMatch(pick -> pick == null || spec.routing().uses("" + pick.connection()));
    return provider == null && inUse ? chosen : new ModelChoice(chosen.preset(), null, null);
  }
}
