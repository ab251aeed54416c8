package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.run.Heatmap.Cell;
import dev.consilium.desktop.run.Heatmap.Grid;
import dev.consilium.desktop.run.Heatmap.Heading;
import dev.consilium.desktop.run.Heatmap.Judgement;
import dev.consilium.desktop.run.Heatmap.Mark;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.Round;
import dev.consilium.panel.Score;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.Heatmap.Column;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lays a run's votes, sign-offs and ratings out as grids for a {@link Heatmap}. */
record Verdicts(RunSnapshot snapshot) {
  /** With more experts than this a column has room only for a face, and a row only for a name. */
  private static final int MOST_ROOMY = 4;

  private static final int LONGEST_OPTION = 60;

  /** What the names over the columns have room for, together. */
  private static final int LETTERS_ACROSS = 42;

  /** Voters down the side. Across are the solutions, with their means, and then the answer. */
  Grid votes(Round round) {
    PanelState run = snapshot.run();
    List<Heading> headings = new ArrayList<>(faces());
    Map<String, Column> columns = new LinkedHashMap<>();
    seats().forEach(on -> columns.put(on.letter(), Column.ofSolution(run, round, on.letter())));
    if (run.spec().agenda() != null && Steps.SIGNOFF.calls(run).findAny().isPresent()) {
      headings.add(
          new Heading(
              isCrowded() ? Messages.get("heatmap.answerShort") : Messages.get("run.answer"),
              Messages.get("heatmap.signOff"),
              null));
      columns.put(CallKey.CHAIR, Column.ofAnswer(run));
    }
    List<Heading> rows = new ArrayList<>();
    List<List<Cell>> cells = new ArrayList<>();
    for (Seat voter : seats()) {
      String name = voter.expert().label();
      rows.add(new Heading(Words.excerpt(name, 15), name, isCrowded() ? null : voter.expert()));
      cells.add(
          columns.entrySet().stream()
              .map(on -> vote(voter.letter(), on.getKey(), on.getValue()))
              .toList());
    }
    rows.add(
        new Heading(
            isCrowded() ? Messages.get("heatmap.meanPercent") : Messages.get("heatmap.mean"),
            Messages.get("heatmap.mean"),
            null));
    cells.add(columns.values().stream().map(this::total).toList());
    return new Grid(rows, headings, cells, isCrowded(), false);
  }

  /** The options go down the side, where there is room for their names. */
  Grid options() {
    List<Column> options = Column.ofOptions(snapshot.run());
    List<List<Cell>> cells = new ArrayList<>();
    for (Column option : options) {
      int number = cells.size() + 1;
      Stream<Cell> ratings =
          seats().stream()
              .map(Seat::letter)
              .map(seat -> cell("rating-" + seat + number, option, seat, ", " + option.name()));
      cells.add(Stream.concat(ratings, Stream.of(total(option))).toList());
    }
    Heading mean =
        new Heading(
            isCrowded() ? "%" : Messages.get("heatmap.mean"), Messages.get("heatmap.mean"), null);
    return new Grid(
        options.stream()
            .map(
                option ->
                    new Heading(Words.excerpt(option.name(), LONGEST_OPTION), option.name(), null))
            .toList(),
        Stream.concat(seats().stream().map(this::named), Stream.of(mean)).toList(),
        cells,
        isCrowded(),
        true);
  }

  /** Never by its letter, since people call their options A, B and C too. */
  private Heading named(Seat seat) {
    String name = seat.expert().label();
    return new Heading(
        isCrowded() ? "" : Words.excerpt(name, LETTERS_ACROSS / seats().size()),
        name,
        seat.expert());
  }

  private List<Seat> seats() {
    return snapshot.run().spec().seats();
  }

  private boolean isCrowded() {
    return seats().size() > MOST_ROOMY;
  }

  private List<Heading> faces() {
    return seats().stream()
        .map(
            seat ->
                new Heading(
                    seats().size() < MOST_ROOMY ? seat.letter() : "",
                    seat.expert().label() + " (" + seat.letter() + ")",
                    seat.expert()))
        .toList();
  }

  private Cell total(Column column) {
    Score score = column.score();
    return new Heatmap.Total(
        score == null || score.votes() == 0
            ? ""
            : score.percent().replace("%", isCrowded() ? "" : "%"));
  }

  private Cell vote(String voter, String on, Column column) {
    return on.equals(voter)
        ? new Heatmap.Self()
        : cell(
            on.equals(CallKey.CHAIR) ? "signoff-" + voter : "vote-" + voter + on,
            column,
            voter,
            "");
  }

  private Cell cell(String id, Column column, String seat, String subject) {
    var cell = column.cell().apply(seat);
    CallKey call = cell.call();
    if (call == null) {
      return new Judgement(id, Mark.PENDING, "", null);
    }
    Mark mark =
        cell.given() != null
            ? Mark.valueOf(cell.given().name())
            : cell.isOver() ? Mark.ABSTAINED : snapshot.isActive(call) ? Mark.VOTING : Mark.PENDING;
    return new Judgement(
        id, mark, OutcomeText.describe(snapshot.run().spec(), call) + subject, call);
  }
}
