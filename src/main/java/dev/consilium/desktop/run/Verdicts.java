package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.run.Heatmap.Cell;
import dev.consilium.desktop.run.Heatmap.Grid;
import dev.consilium.desktop.run.Heatmap.Heading;
import dev.consilium.desktop.run.Heatmap.Judgement;
import dev.consilium.desktop.run.Heatmap.Mark;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.panel.Verdict;
import dev.consilium.panel.steps.Rate;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run's votes, sign-offs and ratings, as grids for a {@link Heatmap}. */
record Verdicts(RunSnapshot snapshot) {
  /** With more experts than this there is room only for their faces. */
  private static final int MOST_NAMED = 4;

  private static final int LONGEST_OPTION = 60;

  /** Voters down the side. Across are the solutions, with their means, and then the answer. */
  Grid votes(Round round) {
    PanelState run = snapshot.run();
    List<Seat> seats = run.spec().seats();
    boolean signsOff =
        run.spec().agenda() != null && Steps.SIGNOFF.calls(run).findAny().isPresent();
    List<Heading> columns =
        new ArrayList<>(faces(seat -> seats.size() < MOST_NAMED ? seat.letter() : ""));
    List<Heading> rows =
        new ArrayList<>(faces(seat -> isCrowded() ? "" : Words.excerpt(seat.expert().label(), 14)));
    rows.add(mean());
    List<List<Cell>> cells = new ArrayList<>();
    for (Seat voter : seats) {
      Stream<Cell> votes =
          seats.stream()
              .map(
                  on ->
                      on.equals(voter)
                          ? new Heatmap.Self()
                          : vote(round, voter.letter(), on.letter()));
      cells.add(
          Stream.concat(votes, signsOff ? Stream.of(signOff(voter.letter())) : Stream.empty())
              .toList());
    }
    List<Cell> means =
        new ArrayList<>(seats.stream().map(on -> total(round.score(on.letter()))).toList());
    cells.add(means);
    if (signsOff) {
      columns.add(new Heading(Messages.get("run.answer"), Messages.get("heatmap.signOff"), null));
      means.add(new Heatmap.Total(""));
    }
    return new Grid(rows, columns, cells, isCrowded(), false);
  }

  /** The options go down the side, where there is room for their names. */
  Grid options() {
    List<Rate.Rated> options = Steps.RATE.options(snapshot.run());
    List<List<Cell>> cells = new ArrayList<>();
    for (Rate.Rated option : options) {
      int number = cells.size() + 1;
      Stream<Cell> ratings =
          snapshot.run().spec().seats().stream().map(seat -> rating(option, number, seat.letter()));
      cells.add(Stream.concat(ratings, Stream.of(total(option.score()))).toList());
    }
    return new Grid(
        options.stream()
            .map(
                option ->
                    new Heading(Words.excerpt(option.name(), LONGEST_OPTION), option.name(), null))
            .toList(),
        Stream.concat(faces(_ -> "").stream(), Stream.of(mean())).toList(),
        cells,
        isCrowded(),
        snapshot.run().spec().seats().size() >= MOST_NAMED);
  }

  private boolean isCrowded() {
    return snapshot.run().spec().seats().size() > MOST_NAMED;
  }

  private List<Heading> faces(Function<Seat, String> text) {
    return snapshot.run().spec().seats().stream()
        .map(
            seat ->
                new Heading(
                    text.apply(seat),
                    seat.expert().label() + " (" + seat.letter() + ")",
                    seat.expert()))
        .toList();
  }

  private Heading mean() {
    return new Heading(
        isCrowded() ? "%" : Messages.get("heatmap.mean"), Messages.get("heatmap.mean"), null);
  }

  private Cell total(Score score) {
    return new Heatmap.Total(
        score.votes() == 0 ? "" : score.percent().replace("%", isCrowded() ? "" : "%"));
  }

  private Cell vote(Round round, String voter, String solution) {
    String id = "vote-" + voter + solution;
    return round
        .ballot(voter, solution)
        .map(
            ballot ->
                cell(
                    id,
                    ballot.call(),
                    Optional.ofNullable(ballot.vote()).map(Reply.Vote::verdict),
                    ballot.abstained(),
                    ""))
        .orElse(new Judgement(id, Mark.PENDING, "", null));
  }

  private Cell signOff(String seat) {
    PanelState run = snapshot.run();
    CallKey call = Steps.SIGNOFF.key(run, seat);
    return cell(
        "signoff-" + seat,
        call,
        Steps.SIGNOFF.of(run, seat).map(Reply.Vote::verdict),
        run.lost().containsKey(call),
        "");
  }

  /** It opens the call that gave the rating or, with none, the latest that was to. */
  private Cell rating(Rate.Rated option, int number, String seat) {
    PanelState run = snapshot.run();
    String id = "rating-" + seat + number;
    List<CallKey> calls =
        Steps.RATE.calls(run).filter(call -> call.speaker().equals(seat)).toList().reversed();
    return Stream.concat(calls.stream().filter(run::isFinished), calls.stream())
        .findFirst()
        .map(
            call ->
                cell(
                    id,
                    call,
                    Optional.ofNullable(option.ratings().get(seat)).map(Reply.Rating::verdict),
                    run.isSettled(call),
                    ", " + option.name()))
        .orElse(new Judgement(id, Mark.PENDING, "", null));
  }

  private Cell cell(
      String id, CallKey call, Optional<Verdict> verdict, boolean isOver, String subject) {
    Mark mark =
        verdict
            .map(given -> Mark.valueOf(given.name()))
            .orElse(isOver ? Mark.ABSTAINED : snapshot.isActive(call) ? Mark.VOTING : Mark.PENDING);
    return new Judgement(
        id, mark, OutcomeText.describe(snapshot.run().spec(), call) + subject, call);
  }
}
