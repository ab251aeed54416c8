package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Label;

/** What may be spent, what has been, and the user's own prices. */
final class LimitsPage extends Form {
  @FXML private SettingBox costPerRun;
  @FXML private SettingBox costPerDay;
  @FXML private SettingBox runsPerHour;
  @FXML private SettingBox runsPerDay;
  @FXML private Label spentLately;
  @FXML private SettingBox prices;

  LimitsPage(SettingsViewModel model) {
    Views.load(this);
    costPerRun.bind(model.costPerRun);
    costPerDay.bind(model.costPerDay);
    runsPerHour.bind(model.runsPerHour);
    runsPerDay.bind(model.runsPerDay);
    spentLately.textProperty().bind(model.spent);
    prices.bind(model.prices);
  }
}
