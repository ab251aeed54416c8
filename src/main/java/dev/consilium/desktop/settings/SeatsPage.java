package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;

/** How hard the models think, and a model for each seat. */
final class SeatsPage extends Form {
  @FXML private SettingBox effortBox;
  @FXML private SettingBox chairBox;

  SeatsPage(SettingsViewModel model) {
    Views.load(this);
    effortBox.bind(model.effort);
    chairBox.bind(model.chairModel);
    for (SettingsViewModel.SeatModel each : model.expertModels) {
      SettingBox box = new SettingBox();
      box.bind(each.field());
      getChildren().add(new Form.Row(each.seat(), box));
    }
  }
}
