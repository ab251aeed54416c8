package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** The choice under a follow-up between one call and the whole panel, each with its price. */
final class Addressees extends HBox {
  @FXML private ToggleButton toOne;
  @FXML private ToggleButton toPanel;
  @FXML private Label onePrice;
  @FXML private Label panelPrice;

  Addressees(
      FollowUpViewModel model,
      ObservableValue<String> panelCost,
      ObservableValue<Boolean> narrow,
      Runnable onChosen) {
    Views.load(this);
    Views.hintHelp(toOne, toPanel);
    toOne
        .textProperty()
        .bind(model.addressee().flatMap(expert -> narrow.map(terse -> name(expert, terse))));
    toPanel
        .textProperty()
        .bind(
            narrow.map(
                terse -> terse ? Messages.get("reply.panelShort") : Messages.get("reply.panel")));
    toOne.disableProperty().bind(model.canReply().map(can -> !can));
    onePrice.textProperty().bind(model.price());
    panelPrice.textProperty().bind(panelCost);
    model.replies().subscribe(this::select);
    for (ToggleButton choice : List.of(toOne, toPanel)) {
      choice.setOnAction(
          _ -> {
            model.convenes().set(choice.equals(toPanel));
            select(model.replies().get());
            onChosen.run();
          });
    }
  }

  private static String name(String expert, boolean terse) {
    if (expert.isEmpty()) {
      return terse ? Messages.get("reply.chairShort") : Messages.get("reply.chair");
    }
    return terse ? expert : Messages.get("reply.expert", expert);
  }

  private void select(boolean replies) {
    toOne.setSelected(replies);
    toPanel.setSelected(!replies);
  }
}
