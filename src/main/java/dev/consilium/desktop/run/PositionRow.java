package dev.consilium.desktop.run;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Views;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import javafx.beans.binding.Bindings;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** One expert beside the first take: what it is doing, and its position in a sentence or two. */
final class PositionRow extends Button {
  private final String seat;
  private final Label status = Views.tag("", "panel-status");
  private final Label position = Views.label("", "position-text");

  /** With no {@code lines} of its own, the position shares a line with the name. */
  PositionRow(Seat seat, int lines, Runnable onOpen) {
    this.seat = seat.letter();
    setId("position-" + seat.letter());
    getStyleClass().addAll("position", Avatar.tone(seat.expert()));
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    setMaxWidth(Double.MAX_VALUE);
    setOnAction(_ -> onOpen.run());
    Label name = Views.tag(Words.excerpt(seat.expert().label(), 18), "panel-name");
    HBox head =
        Views.styled(
            new HBox(new Avatar(seat.expert(), "tiny"), name, new Spacer(), status), "row");
    VBox all = new VBox(2, head);
    if (lines == 0) {
      head.getChildren().add(2, position);
    } else {
      // A height that never changes keeps the graph under it still.
      position.setWrapText(true);
      position.setAlignment(Pos.TOP_LEFT);
      position.setMinHeight(lines * 15 + 2);
      position.setPrefHeight(lines * 15 + 2);
      all.getChildren().add(position);
    }
    all.prefWidthProperty().bind(widthProperty().subtract(16));
    setPrefWidth(0);
    setMinSize(0, USE_PREF_SIZE);
    setGraphic(all);
    accessibleTextProperty()
        .bind(
            Bindings.concat(
                seat.expert().label(), ", ", status.textProperty(), ": ", position.textProperty()));
    setOnMouseEntered(_ -> setTooltip(position.isTextTruncated() ? whole() : null));
  }

  private Tooltip whole() {
    Tooltip tip = new Tooltip(position.getText());
    tip.setWrapText(true);
    tip.setMaxWidth(360);
    return tip;
  }

  /** Reads {@code snapshot} on the caller's thread, and returns what paints it on the UI thread. */
  Runnable painting(RunSnapshot snapshot) {
    ExpertText said = new ExpertText(snapshot, seat);
    String stand = said.position();
    return () -> {
      status.setText(said.status());
      Views.state(status, said.mood());
      position.setText(stand);
    };
  }
}
