package dev.consilium.desktop.room;

import dev.consilium.attachments.Attachment;
import dev.consilium.desktop.attach.Previews;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What a room's experts read with every message. It takes no space while there is nothing. */
final class Attached extends VBox {
  Attached(ObservableValue<List<Attachment>> attachments, Previews previews) {
    getStyleClass().add("section");
    FlowPane chips = new FlowPane(6, 6);
    getChildren().addAll(Views.label(Messages.get("room.attached"), "section-title"), chips);
    attachments.subscribe(
        all -> {
          chips.getChildren().setAll(all.stream().map(each -> previews.chip(each, null)).toList());
          Views.show(this, !all.isEmpty());
        });
  }
}
