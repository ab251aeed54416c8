package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.support.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The named sets, and a box to tick for each expert. */
final class ExpertForm extends ScrollPane {
  @FXML private VBox setRows;
  @FXML private VBox expertRows;

  private final ExpertsViewModel model;
  private final Map<Expert, CheckBox> boxes = new LinkedHashMap<>();

  ExpertForm(ExpertsViewModel model) {
    this.model = model;
    Views.load(this);
    model.catalog().subscribe(this::list);
    model.seated().subscribe(_ -> tick());
  }

  private void tick() {
    boxes.forEach((expert, box) -> box.setSelected(model.isSeated(expert)));
  }

  private void list(ExpertCatalog catalog) {
    boxes.clear();
    catalog.experts().forEach(expert -> boxes.put(expert, box(expert)));
    expertRows.getChildren().setAll(boxes.values());
    setRows.getChildren().setAll(catalog.sets().keySet().stream().map(this::button).toList());
    tick();
  }

  private CheckBox box(Expert expert) {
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
    box.setOnAction(_ -> model.toggle(expert));
    return box;
  }

  private Button button(String set) {
    Button button = Views.button(ExpertCatalog.titleOfSet(set), () -> model.seatSet(set), "option");
    button.setId("set-" + set);
    return button;
  }
}
