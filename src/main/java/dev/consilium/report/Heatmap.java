package dev.consilium.report;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Rate;
import dev.consilium.panel.steps.Steps;
import dev.consilium.run.CallKey;
import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Experts by what they judged, for the window or any report to draw. */
public record Heatmap(String corner, List<String> seats, List<Column> columns) {
  /** {@code cell} is by the seat's letter. {@code score} is null for what is not scored. */
  public record Column(String name, Function<String, Cell> cell, @Nullable Score score) {
    public static Column ofSolution(PanelState run, Round round, String letter) {
      return new Column(
          run.spec().label(letter) + " (" + letter + ")",
          voter -> round.ballot(voter, letter).map(Cell::of).orElse(Cell.NOT_DUE),
          round.score(letter));
    }

    public static Column ofAnswer(PanelState run) {
      return new Column(
          "The answer",
          seat -> {
            CallKey call = Steps.SIGNOFF.key(run, seat);
            return Cell.of(
                call, Steps.SIGNOFF.of(run, seat).orElse(null), run.lost().containsKey(call));
          },
          null);
    }

    public static List<Column> ofOptions(PanelState run) {
      return Steps.RATE.options(run).stream()
          .map(
              option ->
                  new Column(option.name(), seat -> Cell.of(run, option, seat), option.score()))
          .toList();
    }

    public String mean() {
      return score == null ? "" : score.percent();
    }
  }

  /**
   * One expert's verdict on one thing.
   *
   * @param call the one that gave the verdict or is to; null where none is due
   * @param isOver whether that call has ended, so that a missing verdict is an abstention
   */
  public record Cell(
      @Nullable CallKey call, @Nullable Verdict given, boolean isOver, String reason) {
    private static final Cell NOT_DUE = new Cell(null, null, false, "");

    private static Cell of(Ballot ballot) {
      return of(ballot.call(), ballot.vote(), ballot.abstained());
    }

    private static Cell of(CallKey call, Reply.@Nullable Vote vote, boolean isOver) {
      return vote == null
          ? new Cell(call, null, isOver, "")
          : new Cell(call, vote.verdict(), true, vote.reason());
    }

    /** Its call is the one that gave the rating or, with none, the latest that was to. */
    private static Cell of(PanelState run, Rate.Rated option, String seat) {
      Reply.Rating rating = option.ratings().get(seat);
      List<CallKey> calls =
          Steps.RATE.calls(run).filter(call -> call.speaker().equals(seat)).toList().reversed();
      CallKey call =
          Stream.concat(calls.stream().filter(run::isFinished), calls.stream())
              .findFirst()
              .orElse(null);
      return rating == null
          ? new Cell(call, null, call != null && run.isSettled(call), "")
          : new Cell(call, rating.verdict(), true, rating.reason());
    }

    Cell withReason(String shown) {
      return new Cell(call, given, isOver, shown);
    }

    /** In lower case: {@code none} for one that was never given, and empty where none is due. */
    public String verdict() {
      return given != null ? Words.lower(given) : call == null ? "" : "none";
    }

    public String symbol() {
      return switch (given) {
        case APPROVE -> "✓ " + verdict();
        case CONCERNS -> "△ " + verdict();
        case OBJECT -> "✗ " + verdict();
        case null -> call == null ? "·" : isOver ? "abstained" : "not cast";
      };
    }
  }

  /** Each solution, and then the answer if anyone has signed it off. */
  static Heatmap ofVotes(PanelState run) {
    Round round = run.deliberation().lastRound();
    return new Heatmap(
        "Voter, on",
        round.seats(),
        Stream.concat(
                round.seats().stream().map(on -> Column.ofSolution(run, round, on)),
                Stream.of(Column.ofAnswer(run)).filter(_ -> !OutcomeText.signOff(run).isEmpty()))
            .toList());
  }

  static Heatmap ofOptions(PanelState run) {
    return new Heatmap("Expert, on", run.deliberation().lastRound().seats(), Column.ofOptions(run));
  }
}
