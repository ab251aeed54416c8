package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.settings.ContextSheets;
import dev.consilium.support.Controls;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The repository in the tray: its name and size, the change to review, and its standing context.
 */
final class RepositoryChip extends HBox {
  @FXML private ProgressIndicator spinner;
  @FXML private FontIcon icon;
  @FXML private StackPane badge;
  @FXML private Label name;
  @FXML private Label detail;
  @FXML private Tooltip about;
  @FXML private Button editContext;
  @FXML private Button asFiles;

  private final TrayViewModel tray;
  private final RepositoryViewModel model;
  private final ContextSheets contexts;
  private final ChangeMenu change;

  RepositoryChip(TrayViewModel tray, ContextSheets contexts) {
    this.tray = tray;
    this.contexts = contexts;
    model = tray.repository();
    change = new ChangeMenu(model, contexts.overlays());
    Views.load(this);
    getChildren().add(getChildren().indexOf(editContext), change);
    model
        .chip()
        .subscribe(
            chip -> {
              // Out of the scene it stops turning.
              badge
                  .getChildren()
                  .setAll(
                      chip.filter(now -> now.state() == RepositoryViewModel.State.READING)
                              .isPresent()
                          ? spinner
                          : icon);
              chip.ifPresent(this::show);
            });
  }

  private void show(RepositoryViewModel.Chip chip) {
    boolean isUsed = chip.state() != RepositoryViewModel.State.UNUSED;
    Views.state(this, chip.state());
    icon.setIconCode(chip.isInGit() ? Feather.GIT_BRANCH : Feather.FOLDER);
    name.setText(Controls.removed(chip.choice().name()));
    detail.setText(chip.detail());
    about.setText(Controls.removed(chip.about()));
    change.show(chip.choice().range());
    Views.show(change, isUsed && chip.isInGit());
    Views.show(editContext, isUsed);
    Views.show(asFiles, !isUsed && chip.canBeFiles());
  }

  @FXML
  void editContext() {
    model
        .choice()
        .getValue()
        .ifPresent(chosen -> contexts.open(chosen.path(), chosen.name(), model::reread));
  }

  @FXML
  void attachAsFiles() {
    tray.attachRepositoryAsFiles();
  }

  @FXML
  void leaveOut() {
    model.leaveOut();
  }
}
