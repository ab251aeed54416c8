package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Views;
import dev.consilium.models.ModelRef;
import dev.consilium.seats.Preset;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Fast, Balanced and Best with what each means and costs, over a list of every model. */
final class ModelForm extends VBox {
  @FXML private VBox presets;
  @FXML private ToggleGroup seats;
  @FXML private ToggleButton forChair;
  @FXML private TextField modelSearch;
  @FXML private ListView<ModelRef> modelList;
  @FXML private Label seated;

  private final ModelsViewModel model;

  ModelForm(ModelsViewModel model, EstimateViewModel estimate) {
    this.model = model;
    Views.load(this);
    seated.textProperty().bind(estimate.models());
    Arrays.stream(Preset.values())
        .map(preset -> row(preset, estimate))
        .forEach(presets.getChildren()::add);
    Views.keepOneSelected(seats);
    model.forChair().bind(forChair.selectedProperty());
    modelSearch.textProperty().bindBidirectional(model.search());
    model.matches().subscribe(found -> modelList.getItems().setAll(found));
    modelList.setCellFactory(_ -> new Row());
    modelList.addEventFilter(KeyEvent.KEY_PRESSED, this::pickOnEnter);
    modelSearch.addEventFilter(KeyEvent.KEY_PRESSED, this::pickOnEnter);
  }

  private Node row(Preset preset, EstimateViewModel estimate) {
    Label name = Views.tag(ModelsViewModel.name(preset));
    name.setPrefWidth(64);
    Label means = Views.label("", "footnote");
    means.textProperty().bind(estimate.modelsOf(preset));
    means.setPrefWidth(290);

    Label cost = Views.tag("", "quiet");
    cost.textProperty().bind(estimate.costOf(preset));
    RadioButton row = new RadioButton();
    HBox.setMargin(name, new Insets(0, 0, 0, 6));
    row.setId("preset-" + Words.lower(preset));
    row.accessibleTextProperty()
        .bind(
            Bindings.concat(name.getText(), ": ", means.textProperty(), ", ", cost.textProperty()));
    row.setGraphic(Views.styled(new HBox(name, means, cost), "row"));
    row.setOnAction(
        _ -> {
          model.use(preset);
          row.setSelected(true);
        });
    model.chosen().subscribe(now -> row.setSelected(now.equals(ModelsViewModel.only(preset))));
    return row;
  }

  /** With nothing selected, the first match. */
  private void pickOnEnter(KeyEvent key) {
    if (key.getCode() == KeyCode.ENTER) {
      modelList.getItems().stream()
          .skip(Math.max(0, modelList.getSelectionModel().getSelectedIndex()))
          .findFirst()
          .ifPresent(model::pick);
      key.consume();
    }
  }

  private final class Row extends ListCell<ModelRef> {
    Row() {
      setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(model::pick));
    }

    @Override
    protected void updateItem(@Nullable ModelRef item, boolean empty) {
      super.updateItem(item, empty);
      setText(item == null ? null : Words.line(item.toString()));
    }
  }
}
