package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Views;
import dev.consilium.seats.Seat;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** How one turn's panel worked: the column beside the thread, and the full panels over it. */
final class Workings {
  private final StackPane side = Views.styled(new StackPane(), "inspector");
  private final BooleanProperty open = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable ExpertPanels> panels = new SimpleObjectProperty<>();
  private @Nullable Turn turn;
  private List<Seat> seats = List.of();
  private @Nullable ProcessView process;

  Workings() {
    side.setMinHeight(0);
    open.subscribe(this::build);
  }

  Region side() {
    return side;
  }

  BooleanProperty open() {
    return open;
  }

  /** Null while the thread is in view. */
  ObservableValue<@Nullable ExpertPanels> panels() {
    return panels;
  }

  boolean isOf(Turn other) {
    return other.equals(turn);
  }

  void show(Turn next) {
    if (!isOf(next) || !next.run().spec().seats().equals(seats)) {
      dispose();
      turn = next;
      seats = next.run().spec().seats();
      build();
    }
  }

  /** A finished run opens without it, and so does not pay for it. */
  private void build() {
    Turn shown = turn;
    if (open.get() && process == null && shown != null) {
      process = new ProcessView(shown, seat -> showPanels(shown, seat));
      side.getChildren().setAll(process);
    }
  }

  private void showPanels(Turn shown, Optional<Seat> seat) {
    ExpertPanels all = Optional.ofNullable(panels.get()).orElseGet(() -> new ExpertPanels(shown));
    all.maximise(seat.map(seats::indexOf).orElse(-1));
    panels.set(all);
  }

  void closePanels() {
    Optional.ofNullable(panels.get()).ifPresent(ExpertPanels::dispose);
    panels.set(null);
  }

  void dispose() {
    closePanels();
    Optional.ofNullable(process).ifPresent(ProcessView::dispose);
    process = null;
  }
}
