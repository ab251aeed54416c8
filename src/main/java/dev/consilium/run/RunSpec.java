package dev.consilium.run;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.models.ModelRef;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is fixed when a run starts.
 *
 * @param agenda null in a run of version 0.1, which has no first take
 */
public record RunSpec(
    String id,
    String problem,
    List<Seat> seats,
    ModelRef chair,
    int maxRounds,
    BigDecimal threshold,
    Material material,
    Routing routing,
    @Nullable Agenda agenda) {
  public Seat seat(String letter) {
    return seats.get(letter.charAt(0) - 'A');
  }

  /** The model that speaks for {@code speaker}, a seat's letter or the chair. */
  public ModelRef model(String speaker) {
    return speaker.equals(CallKey.CHAIR) ? chair : seat(speaker).model();
  }

  public String label(String speaker) {
    return speaker.equals(CallKey.CHAIR) ? "Chair" : seat(speaker).expert().label();
  }

  /** The expert's id, or {@code chair}. */
  public String name(String speaker) {
    return speaker.equals(CallKey.CHAIR) ? speaker : seat(speaker).expert().id();
  }

  public List<ModelRef> models() {
    return Stream.concat(seats.stream().map(Seat::model), Stream.of(chair)).distinct().toList();
  }

  public RunSpec reseated(Map<String, ModelRef> models, Routing newRouting) {
    List<Seat> moved =
        seats.stream()
            .map(s -> new Seat(s.letter(), s.expert(), models.getOrDefault(s.letter(), s.model())))
            .toList();
    return new RunSpec(
        id,
        problem,
        moved,
        models.getOrDefault(CallKey.CHAIR, chair),
        maxRounds,
        threshold,
        material,
        newRouting,
        agenda);
  }

  /** The options that the user gave beside the problem. */
  public List<String> userOptions() {
    return agenda == null ? List.of() : agenda.options();
  }

  /** Brisk, unless its models are small: those take one call at a time. */
  public RunSpec quickened() {
    return agenda == null || agenda.lean()
        ? this
        : new RunSpec(
            id, problem, seats, chair, maxRounds, threshold, material, routing, agenda.quickened());
  }

  public RunSpec with(Seat added) {
    List<Seat> all = Stream.concat(seats.stream(), Stream.of(added)).toList();
    return new RunSpec(id, problem, all, chair, maxRounds, threshold, material, routing, agenda);
  }

  /** The letter of the seat that {@code name} means: a letter, or any name of its expert. */
  public String letterOf(String name) {
    Optional<Expert> named = ExpertCatalog.find(name, seats.stream().map(Seat::expert).toList());
    return seats.stream()
        .filter(
            seat -> named.map(seat.expert()::equals).orElse(seat.letter().equalsIgnoreCase(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "\"%s\" is not on this panel: name %s."
                        .formatted(
                            Words.excerpt(name, 40),
                            Words.list(
                                seats.stream().map(seat -> seat.expert().id()).toList(), "or"))))
        .letter();
  }
}
