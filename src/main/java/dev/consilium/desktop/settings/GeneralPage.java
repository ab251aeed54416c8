package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Label;

/** The theme, and where settings are kept. */
final class GeneralPage extends Form {
  @FXML private SettingBox themeBox;
  @FXML private Label fileNote;

  GeneralPage(SettingsViewModel model) {
    Views.load(this);
    themeBox.bind(model.theme);
    fileNote.setText(model.fileNote());
  }
}
