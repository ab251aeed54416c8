package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.Messages;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.TraversalDirection;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;

/** A small field for each of the user's own options. Another appears as the last is filled. */
final class NamedOptions extends FlowPane {
  private final NamedOptionsViewModel model;
  private final List<TextField> fields = new ArrayList<>();

  NamedOptions(NamedOptionsViewModel model) {
    this.model = model;
    getStyleClass().add("named-options");
    model.fields().subscribe(this::show);
  }

  private void show(List<String> texts) {
    while (fields.size() > texts.size()) {
      getChildren().remove(fields.removeLast());
    }
    for (int i = 0; i < texts.size(); i++) {
      if (i == fields.size()) {
        fields.add(field(i, texts.get(i)));
        getChildren().add(fields.getLast());
      } else if (!fields.get(i).getText().equals(texts.get(i))) {
        fields.get(i).setText(texts.get(i));
      }
    }
  }

  private TextField field(int index, String text) {
    TextField field = new TextField(text);
    field.setId("option-" + (index + 1));
    field.setPromptText(Messages.get("composer.option", index + 1));
    field.setAccessibleText(field.getPromptText());
    field.textProperty().subscribe((_, typed) -> model.type(index, typed));
    field.setOnAction(_ -> field.requestFocusTraversal(TraversalDirection.NEXT));
    return field;
  }

  void focus() {
    fields.stream()
        .filter(field -> field.getText().isEmpty())
        .findFirst()
        .orElse(fields.getLast())
        .requestFocus();
  }
}
