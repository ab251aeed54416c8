package dev.consilium.report;

import dev.consilium.panel.Ballot;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Steps;
import dev.consilium.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Experts by what they judged, for any report to draw. */
record Heatmap(String corner, List<String> seats, List<Column> columns) {
  /** {@code cell} is by the seat's letter. {@code mean} is empty where there is no score. */
  record Column(String name, Function<String, Cell> cell, String mean) {}

  /** {@code verdict} is in lower case, and is {@code none} for one that was never given. */
  record Cell(String verdict, String symbol, String reason) {
    static final Cell EMPTY = new Cell("", "·", "");
    static final Cell NOT_CAST = new Cell("none", "not cast", "");

    static Cell of(Verdict verdict, String reason) {
      String sign =
          switch (verdict) {
            case APPROVE -> "✓ ";
            case CONCERNS -> "△ ";
            case OBJECT -> "✗ ";
          };
      return new Cell(Words.lower(verdict), sign + Words.lower(verdict), reason);
    }

    static Cell of(Ballot ballot) {
      Reply.Vote vote = ballot.vote();
      return vote != null
          ? of(vote.verdict(), vote.reason())
          : ballot.abstained() ? new Cell("none", "abstained", "") : NOT_CAST;
    }
  }

  /** Each solution, and then the answer if anyone has signed it off. */
  static Heatmap ofVotes(PanelState run) {
    Round round = run.deliberation().lastRound();
    Stream<Column> solutions =
        round.seats().stream()
            .map(
                on ->
                    new Column(
                        run.spec().label(on) + " (" + on + ")",
                        voter -> round.ballot(voter, on).map(Cell::of).orElse(Cell.EMPTY),
                        round.score(on).percent()));
    Column answer =
        new Column(
            "The answer",
            seat ->
                Steps.SIGNOFF
                    .of(run, seat)
                    .map(vote -> Cell.of(vote.verdict(), vote.reason()))
                    .orElse(Cell.NOT_CAST),
            "");
    return new Heatmap(
        "Voter, on",
        round.seats(),
        Stream.concat(solutions, Stream.of(answer).filter(_ -> !OutcomeText.signOff(run).isEmpty()))
            .toList());
  }

  static Heatmap ofOptions(PanelState run) {
    return new Heatmap(
        "Expert, on",
        run.deliberation().lastRound().seats(),
        Steps.RATE.options(run).stream()
            .map(
                option ->
                    new Column(
                        option.name(),
                        seat ->
                            Optional.ofNullable(option.ratings().get(seat))
                                .map(rating -> Cell.of(rating.verdict(), rating.reason()))
                                .orElse(Cell.NOT_CAST),
                        option.score().percent()))
            .toList());
  }
}
