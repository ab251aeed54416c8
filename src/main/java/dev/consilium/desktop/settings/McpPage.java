package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Form;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.TextArea;

/** The configuration for an MCP client, and what a client may read. */
final class McpPage extends Form {
  @FXML private TextArea configuration;
  @FXML private SettingBox mcpSessions;
  @FXML private SettingBox mcpRoots;

  McpPage(SettingsViewModel model) {
    Views.load(this);
    configuration.setText(model.mcpConfiguration());
    mcpSessions.bind(model.mcpSessions);
    mcpRoots.bind(model.mcpRoots);
  }

  @FXML
  void copy() {
    Views.copy(configuration.getText());
  }
}
