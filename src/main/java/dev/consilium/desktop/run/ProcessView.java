package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Assembly;
import dev.consilium.desktop.kit.LazyView;
import dev.consilium.desktop.kit.Prepared;
import dev.consilium.desktop.kit.Views;
import dev.consilium.seats.Seat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** The column beside the thread: how far a run is, where each expert stands, and the inspector. */
final class ProcessView extends VBox {
  @FXML private Label meter;
  @FXML private Button allPanels;
  @FXML private VBox positions;

  private final PollingPainter painter;
  private final Subscription following;

  /** {@code onPanels} is given the seat whose panel is wanted, or nothing for all of them. */
  ProcessView(Turn turn, Consumer<Optional<Seat>> onPanels) {
    RunViewModel run = turn.run();
    Views.load(this);
    Stepper stepper = new Stepper();
    LazyView<Inspector> inspector =
        new LazyView<>(() -> new Inspector(run.snapshot(), turn.sheets()));
    inspector.setPrefHeight(0);
    setVgrow(inspector, Priority.ALWAYS);
    getChildren().addFirst(stepper);
    getChildren().add(inspector);
    allPanels.setOnAction(_ -> onPanels.accept(Optional.empty()));
    List<Seat> seats = run.spec().seats();
    int lines = seats.size() <= 2 ? 3 : seats.size() <= 3 ? 2 : seats.size() <= 5 ? 1 : 0;
    List<PositionRow> rows =
        seats.stream()
            .map(seat -> new PositionRow(seat, lines, () -> onPanels.accept(Optional.of(seat))))
            .toList();
    positions.getChildren().addAll(rows);
    following =
        run.header()
            .subscribe(
                now -> {
                  stepper.show(now.phases());
                  meter.setText(now.meter());
                });
    painter =
        new PollingPainter(
            run,
            List.of(
                new Prepared(() -> () -> painting(rows, run.snapshot())),
                new Assembly(this),
                inspector::prepare,
                () -> inspector.make().paintNext(run::snapshot),
                inspector::assemble));
  }

  private static Runnable painting(List<PositionRow> rows, RunSnapshot snapshot) {
    List<Runnable> each = rows.stream().map(row -> row.painting(snapshot)).toList();
    return () -> each.forEach(Runnable::run);
  }

  void dispose() {
    following.unsubscribe();
    painter.dispose();
  }
}
