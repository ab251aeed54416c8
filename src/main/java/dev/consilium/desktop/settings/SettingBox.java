package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** One setting's control, with a note when the environment overrides what is typed here. */
public final class SettingBox extends VBox {
  public SettingBox() {
    super(3);
  }

  void bind(SettingField field) {
    Control control =
        switch (field.kind) {
          case LINE -> line(new TextField(), field);
          case KEY -> line(new PasswordField(), field);
          case MODEL -> model(field);
          case CHOICE -> choice(field);
        };
    String name = field.setting.name();
    control.setId(name);
    control.setMaxWidth(Double.MAX_VALUE);
    getChildren().setAll(control);
    if (field.isOverridden) {
      getChildren().add(Views.label(Messages.get("settings.overridden", name), "overridden"));
    }
  }

  private static Control line(TextField line, SettingField field) {
    line.setPromptText(field.hint);
    line.textProperty().bindBidirectional(field.text);
    return line;
  }

  private static Control model(SettingField field) {
    ComboBox<String> box = new ComboBox<>();
    box.setEditable(true);
    box.setPromptText(field.hint);
    box.setPlaceholder(Views.label(Messages.get("settings.noModels"), "placeholder"));
    box.getEditor().textProperty().bindBidirectional(field.text);
    // Its skin, when it is made, puts the value in the editor.
    field.text.subscribe(
        text -> {
          if (box.getSkin() == null) {
            box.setValue(text);
          }
        });
    // Changing a combo box's items can clear its text, so they are refreshed only as it opens.
    box.setOnShowing(
        _ -> {
          String typed = field.text.get();
          box.getItems().setAll(field.options);
          box.setValue(typed);
        });
    return box;
  }

  private static Control choice(SettingField field) {
    ComboBox<String> box = new ComboBox<>(field.options);
    box.valueProperty().bindBidirectional(field.text);
    return box;
  }
}
