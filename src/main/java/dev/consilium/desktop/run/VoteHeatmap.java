package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Ballot;
import dev.consilium.panel.Reply;
import dev.consilium.panel.Round;
import dev.consilium.report.OutcomeText;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Voters down the side and solutions across the top, with each solution's mean beneath. */
final class VoteHeatmap extends GridPane {
  enum Mark {
    PENDING(Feather.MINUS),
    VOTING(Feather.MORE_HORIZONTAL),
    APPROVE(Feather.CHECK),
    CONCERNS(Feather.ALERT_TRIANGLE),
    OBJECT(Feather.X),
    ABSTAINED(Feather.SLASH);

    private final Feather icon;

    Mark(Feather icon) {
      this.icon = icon;
    }
  }

  private static final int CROWD = 5;

  private final Map<String, Button> cells = new HashMap<>();
  private final Map<String, Label> means = new HashMap<>();
  private final boolean crowded;

  VoteHeatmap(List<Seat> seats, Consumer<CallKey> onOpen) {
    crowded = seats.size() > CROWD;
    getStyleClass().add("heatmap");
    Views.flag(this, "crowded", crowded);
    ColumnConstraints voters = new ColumnConstraints();
    voters.setMinWidth(USE_PREF_SIZE);
    getColumnConstraints().add(voters);
    for (int i = 0; i < seats.size(); i++) {
      Seat seat = seats.get(i);
      getColumnConstraints()
          .add(new ColumnConstraints(0, 10, Double.MAX_VALUE, Priority.ALWAYS, HPos.CENTER, true));
      add(heading(seat, crowded ? "" : seat.letter()), i + 1, 0);
      add(heading(seat, crowded ? "" : Words.excerpt(seat.expert().label(), 14)), 0, i + 1);
      Label mean = Views.tag("", "heat-mean");
      means.put(seat.letter(), mean);
      add(mean, i + 1, seats.size() + 1);
      for (int j = 0; j < seats.size(); j++) {
        add(
            i == j ? Views.styled(new Region(), "heat-self") : cell(seat, seats.get(j), onOpen),
            j + 1,
            i + 1);
      }
    }
    add(Views.tag(crowded ? "%" : Messages.get("heatmap.mean"), "heat-name"), 0, seats.size() + 1);
  }

  private static Label heading(Seat seat, String text) {
    Label label = Views.tag(text, "heat-name");
    label.setGraphic(new Avatar(seat.expert(), "tiny"));
    Views.describe(label, seat.expert().label() + " (" + seat.letter() + ")");
    return label;
  }

  private Button cell(Seat voter, Seat solution, Consumer<CallKey> onOpen) {
    Button cell = Views.styled(new Button("", new FontIcon(Feather.MINUS)), "heat-cell");
    cell.setId("vote-" + voter.letter() + solution.letter());
    cell.setMaxWidth(Double.MAX_VALUE);
    cell.setOnAction(
        _ -> {
          if (cell.getUserData() instanceof Shown shown) {
            onOpen.accept(shown.call());
          }
        });
    cells.put(voter.letter() + solution.letter(), cell);
    return cell;
  }

  private record Shown(CallKey call, Mark mark) {}

  void show(RunSnapshot snapshot, Round round) {
    Set<String> cast = new HashSet<>();
    for (Ballot ballot : round.ballots()) {
      cast.add(ballot.voter() + ballot.solution());
      Button cell = requireNonNull(cells.get(ballot.voter() + ballot.solution()));
      Shown shown = new Shown(ballot.call(), mark(snapshot, ballot));
      if (!shown.equals(cell.getUserData())) {
        cell.setUserData(shown);
        Views.state(cell, shown.mark());
        ((FontIcon) cell.getGraphic()).setIconCode(shown.mark().icon);
        cell.setAccessibleText(
            OutcomeText.describe(snapshot.run().spec(), ballot.call())
                + ": "
                + Words.lower(shown.mark()));
      }
    }
    cells.forEach((pair, cell) -> cell.setDisable(!cast.contains(pair)));
    means.forEach(
        (letter, mean) ->
            mean.setText(round.score(letter).percent().replace("%", crowded ? "" : "%")));
  }

  private static Mark mark(RunSnapshot snapshot, Ballot ballot) {
    Reply.Vote vote = ballot.vote();
    if (vote != null) {
      return Mark.valueOf(vote.verdict().name());
    }
    return ballot.abstained()
        ? Mark.ABSTAINED
        : snapshot.isActive(ballot.call()) ? Mark.VOTING : Mark.PENDING;
  }
}
