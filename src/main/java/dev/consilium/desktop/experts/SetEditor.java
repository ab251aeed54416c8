package dev.consilium.desktop.experts;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Views;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The name and members of one set. */
final class SetEditor extends ScrollPane {
  @FXML private TextField setName;
  @FXML private VBox members;

  SetEditor(SetViewModel model) {
    Views.load(this);
    setName.textProperty().bindBidirectional(model.name);
    for (SetViewModel.Member member : model.members) {
      CheckBox box = new CheckBox(member.expert().label());
      box.setId(member.field());
      box.setMnemonicParsing(false);
      box.setGraphic(new Avatar(member.expert(), "tiny"));
      box.selectedProperty().bindBidirectional(member.included());
      members.getChildren().add(box);
    }
  }
}
