package dev.consilium.report;

import static java.util.stream.Collectors.joining;

import dev.consilium.panel.Finding;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.steps.Solutions;
import dev.consilium.panel.steps.Steps;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.List;

/** Where an expert began and ended, with the findings that it accepted on the way. */
public record Movement(Seat seat, String first, String last, List<Finding> movedBy) {
  private static final int LONGEST_POSITION = 400;

  /** {@code last} is the same as {@code first} for an expert that never amended. */
  public static List<Movement> of(PanelState run) {
    return run.spec().seats().stream()
        .flatMap(
            seat ->
                Solutions.analysis(run, seat.letter())
                    .map(analysis -> of(run, seat, position(analysis)))
                    .stream())
        .toList();
  }

  private static Movement of(PanelState run, Seat seat, String first) {
    String last =
        run.deliberation().rounds().reversed().stream()
            .flatMap(
                round ->
                    run
                        .reply(
                            run.key(round.number(), Steps.AMENDMENT, seat.letter(), ""),
                            Reply.Amendment.class)
                        .stream())
            .map(Reply.Amendment::summary)
            .filter(summary -> !summary.isBlank())
            .findFirst()
            .orElse(first);
    return new Movement(
        seat,
        first,
        last,
        run.findings().on(seat.letter()).stream().filter(Finding::isAccepted).toList());
  }

  /** An analysis opens with its position. */
  private static String position(String analysis) {
    String opening =
        analysis
            .lines()
            .dropWhile(line -> line.isBlank() || line.startsWith("#"))
            .takeWhile(line -> !line.isBlank())
            .collect(joining(" "));
    return Words.excerpt(opening.replaceAll("\\*\\*|`", ""), LONGEST_POSITION);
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
