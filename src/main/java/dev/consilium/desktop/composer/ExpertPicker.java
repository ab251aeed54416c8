package dev.consilium.desktop.composer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** Chooses a panel: a named set, or any experts. */
final class ExpertPicker extends MenuButton {
  private final ObservableList<Expert> chosen = FXCollections.observableArrayList();
  private final HBox faces = Views.styled(new HBox(), "faces");
  private final Supplier<ExpertCatalog> catalog;

  ExpertPicker(Supplier<ExpertCatalog> catalog) {
    this.catalog = catalog;
    setId("expertPicker");
    getStyleClass().add("option");
    setGraphic(faces);
    setPopupSide(Side.TOP);
    setMinWidth(USE_PREF_SIZE);
    setMnemonicParsing(false);
    chosen.subscribe(this::describe);
    chosen.setAll(ExpertCatalog.builtIn().select(ExpertCatalog.DEFAULT_SET));
    CustomMenuItem form = new CustomMenuItem(new Region(), false);
    form.getStyleClass().add("popup-form");
    getItems().add(form);
    setOnShowing(_ -> form.setContent(choices()));
  }

  ObservableList<Expert> chosen() {
    return chosen;
  }

  /** In the form that a request takes. The comma keeps one expert from reading as a set. */
  String selection() {
    return chosen.stream().map(expert -> expert.id() + ",").collect(joining());
  }

  private void describe() {
    faces
        .getChildren()
        .setAll(chosen.stream().limit(5).map(expert -> new Avatar(expert, "tiny")).toList());
    setText(Words.count(chosen.size(), "expert"));
    setAccessibleText(
        Messages.get("picker.name", chosen.stream().map(Expert::label).collect(joining(", "))));
  }

  private Node choices() {
    VBox experts = new VBox(7, Views.label(Messages.get("picker.experts"), "section-title"));
    Map<Expert, CheckBox> boxes = new LinkedHashMap<>();
    for (Expert expert : catalog.get().experts()) {
      CheckBox box = new CheckBox();
      box.setId("pick-" + expert.id());
      box.setAccessibleText(expert.label());
      box.setGraphic(
          Views.styled(
              new HBox(
                  new Avatar(expert, "tiny"),
                  new Label(expert.label()),
                  Views.label(Words.excerpt(expert.domain(), 62), "footnote")),
              "row"));
      box.setSelected(chosen.stream().anyMatch(seated -> seated.id().equals(expert.id())));
      box.setOnAction(
          _ ->
              chosen.setAll(
                  boxes.keySet().stream()
                      .filter(e -> requireNonNull(boxes.get(e)).isSelected())
                      .toList()));
      boxes.put(expert, box);
    }
    experts.getChildren().addAll(boxes.values());
    VBox sets = new VBox(2, Views.label(Messages.get("picker.sets"), "section-title"));
    catalog
        .get()
        .sets()
        .forEach(
            (name, members) -> {
              Button set =
                  Views.button(
                      StringUtils.capitalize(name.replace('_', ' ')).replace("Ai ", "AI "),
                      () -> {
                        chosen.setAll(members);
                        boxes.forEach((expert, box) -> box.setSelected(members.contains(expert)));
                      },
                      "option");
              set.setId("set-" + name);
              sets.getChildren().add(set);
            });
    ScrollPane scroll = new ScrollPane(new HBox(22, sets, experts));
    scroll.setMaxHeight(460);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return scroll;
  }
}
