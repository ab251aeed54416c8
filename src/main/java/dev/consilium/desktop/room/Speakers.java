package dev.consilium.desktop.room;

import atlantafx.base.controls.Spacer;
import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.models.Activity;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** Who has been woken in a room, why, and what each is doing. */
final class Speakers extends VBox {
  private record Row(Expert expert, String why, String doing) {}

  private List<Row> shown = List.of();

  Speakers() {
    getStyleClass().add("section");
    setSpacing(12);
  }

  void show(RoomState room, Map<String, Activity> activity) {
    Map<String, String> reasons = new LinkedHashMap<>();
    room.all(RoomEvent.Asked.class)
        .reversed()
        .forEach(
            asked ->
                asked.woken().forEach(woken -> reasons.putIfAbsent(woken.expert(), woken.why())));
    Map<String, String> doing = new LinkedHashMap<>();
    room.all(RoomEvent.Spoke.class)
        .forEach(spoke -> doing.put(spoke.expert(), Words.lower(spoke.turn()).replace('_', ' ')));
    activity.forEach(
        (expert, now) -> doing.put(expert, now.retryNotice().orElse(Messages.get("room.writing"))));
    doing.keySet().forEach(expert -> reasons.putIfAbsent(expert, Messages.get("room.byColleague")));
    List<Row> rows =
        reasons.entrySet().stream()
            .map(
                r ->
                    new Row(
                        room.member(r.getKey()).expert(),
                        r.getValue(),
                        doing.getOrDefault(r.getKey(), "")))
            .toList();
    if (!rows.equals(shown)) {
      shown = rows;
      getChildren().setAll(Views.label(Messages.get("room.woken"), "section-title"));
      rows.forEach(row -> getChildren().add(node(row)));
    }
  }

  private static Node node(Row row) {
    VBox text =
        new VBox(
            1,
            Views.styled(
                new HBox(
                    Views.label(row.expert().label(), "panel-name"),
                    new Spacer(),
                    Views.tag(row.doing(), "footnote")),
                "row"),
            Views.wrapped(StringUtils.capitalize(row.why()), "quiet"));
    HBox.setHgrow(text, Priority.ALWAYS);
    return new HBox(10, new Avatar(row.expert()), text);
  }
}
