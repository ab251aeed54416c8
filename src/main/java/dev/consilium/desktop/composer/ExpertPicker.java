package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.experts.Expert;
import dev.consilium.support.Words;
import java.util.List;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;

/** Shows who is on the panel, and opens the {@link ExpertForm}. */
final class ExpertPicker extends MenuButton {
  private static final int MOST_FACES = 5;

  private final HBox seatedFaces = Views.styled(new HBox(), "faces");

  ExpertPicker(ExpertsViewModel model) {
    setId("expertPicker");
    setGraphic(seatedFaces);
    model.seated().subscribe(this::describe);
    PopupForm.give(this, () -> new ExpertForm(model), model::refresh);
  }

  private void describe(List<Expert> seated) {
    seatedFaces
        .getChildren()
        .setAll(
            seated.stream().limit(MOST_FACES).map(expert -> new Avatar(expert, "tiny")).toList());
    setText(Words.count(seated.size(), "expert"));
    setAccessibleText(Messages.get("picker.name", ExpertsViewModel.names(seated)));
  }
}
