package dev.consilium.desktop.settings;

import dev.consilium.Setup;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Background;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.ExpertLibrary;
import dev.consilium.settings.Spending;
import java.util.function.Supplier;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The pages of Settings, over the buttons that save or drop what was typed on any of them. */
public final class SettingsSheet extends VBox {
  @FXML private ToggleGroup pages;
  @FXML private ToggleButton providersPage;
  @FXML private ToggleButton seatsPage;
  @FXML private ToggleButton contextPage;
  @FXML private ToggleButton limitsPage;
  @FXML private ToggleButton mcpPage;
  @FXML private ToggleButton generalPage;
  @FXML private ScrollPane page;
  @FXML private HBox footer;
  @FXML private Label problem;

  private final SettingsViewModel model;
  private final Overlays overlays;
  private final Runnable onSaved;

  private SettingsSheet(SettingsViewModel model, Overlays overlays, Runnable onSaved) {
    this.model = model;
    this.overlays = overlays;
    this.onSaved = onSaved;
    Views.load(this);
    footer.getChildren().addFirst(model.unsaved.reminder());
    problem.textProperty().bind(model.problem);
    link(providersPage, new ProvidersPage(model, this::localModelReady));
    link(seatsPage, new SeatsPage(model));
    link(contextPage, new ContextPage(model.context, Messages.get("context.own")));
    link(limitsPage, new LimitsPage(model));
    link(mcpPage, new McpPage(model));
    link(generalPage, new GeneralPage(model));
    Views.keepOneSelected(pages);
    providersPage.fire();
  }

  /** Opens once the settings and the experts have been read. */
  public static void open(
      Overlays overlays,
      Setup setup,
      ExpertLibrary experts,
      Supplier<Spending> spending,
      Drafts drafts,
      Background background,
      Runnable onSaved) {
    background.fetch(
        () -> SettingsViewModel.Stored.read(setup, experts),
        stored -> {
          SettingsViewModel model =
              new SettingsViewModel(stored, setup, spending, drafts, background);
          overlays.open(
              Messages.get("settings.title"),
              new SettingsSheet(model, overlays, onSaved),
              760,
              720,
              () -> {});
        });
  }

  private void link(ToggleButton tab, Node content) {
    tab.setOnAction(_ -> page.setContent(content));
  }

  private void localModelReady() {
    overlays.notify(Messages.get("local.ready"));
    onSaved.run();
  }

  @FXML
  void save() {
    model.save(
        () -> {
          overlays.closeSheetOf(this);
          onSaved.run();
        });
  }

  @FXML
  void cancel() {
    model.unsaved.discard();
    overlays.close();
  }
}
