package dev.consilium.report;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.List;

/** Where an expert began and ended, with the findings that it accepted on the way. */
public record Movement(Seat seat, String first, String last, List<Finding> movedBy) {

  /** {@code last} is the same as {@code first} for an expert that never amended. */
  public static List<Movement> of(PanelState run) {
    return run.spec().seats().stream()
        .flatMap(
            seat ->
                Solutions.firstPosition(run, seat.letter())
                    .map(
                        first ->
                            new Movement(
                                seat,
                                first,
                                Solutions.lastPosition(run, seat.letter()).orElse(first),
                                run.findings().on(seat.letter()).stream()
                                    .filter(Finding::isAccepted)
                                    .toList()))
                    .stream())
        .toList();
  }

  /** Whether the agreement is between different models, or of one with itself. */
  public static String diversity(PanelState run) {
    List<String> models =
        run.charges().stream()
            .filter(
                charged -> !charged.call().isChair() && run.replies().containsKey(charged.call()))
            .map(charged -> charged.charge().model().shortName())
            .distinct()
            .sorted()
            .toList();
    return models.size() > 1
        ? "The experts were "
            + models.size()
            + " different models: "
            + Words.list(models, "and")
            + "."
        : "Every expert was the same model, "
            + String.join("", models)
            + ", so they share its blind spots and their agreement counts for less.";
  }
}
