package dev.consilium.desktop.room;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** Who has been woken in a room, why, and what each is doing. */
final class Speakers extends VBox {
  Speakers(ObservableValue<List<Speaker>> speakers) {
    getStyleClass().addAll("section", "speakers");
    speakers.subscribe(this::show);
  }

  private void show(List<Speaker> speakers) {
    getChildren().setAll(Views.label(Messages.get("room.woken"), "section-title"));
    speakers.forEach(speaker -> getChildren().add(row(speaker)));
  }

  private static Node row(Speaker speaker) {
    VBox text =
        new VBox(
            1,
            Views.styled(
                new HBox(
                    Views.label(speaker.expert().label(), "panel-name"),
                    new Spacer(),
                    Views.tag(speaker.doing(), "footnote")),
                "row"),
            Views.wrapped(StringUtils.capitalize(speaker.why()), "quiet"));
    HBox.setHgrow(text, Priority.ALWAYS);
    return new HBox(10, new Avatar(speaker.expert()), text);
  }
}
