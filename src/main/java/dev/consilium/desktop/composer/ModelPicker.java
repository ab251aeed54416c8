package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Messages;
import java.util.Optional;
import javafx.scene.control.MenuButton;

/** Names the models that are chosen, and opens the {@link ModelForm}. */
final class ModelPicker extends MenuButton {
  /** {@code compare} brings the presets' estimates up to date. */
  ModelPicker(ModelsViewModel model, EstimateViewModel estimate, Runnable compare) {
    setId("modelPicker");
    setAccessibleHelp(Messages.get("models.name"));
    textProperty().bind(model.label());
    PopupForm.give(
        this,
        () -> new ModelForm(model, estimate),
        () -> {
          compare.run();
          model.load();
        });
    setOnShown(_ -> keepInWindow());
  }

  /** The button stands at the right edge, so the popup opens leftwards. */
  private void keepInWindow() {
    Optional.ofNullable(getItems().getFirst().getParentPopup())
        .ifPresent(
            popup ->
                popup.setX(
                    Math.max(
                        getScene().getWindow().getX(),
                        localToScreen(getLayoutBounds()).getMaxX() - popup.getWidth())));
  }
}
