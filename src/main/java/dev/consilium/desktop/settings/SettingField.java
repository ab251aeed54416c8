package dev.consilium.desktop.settings;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** One setting's control, with a note when the environment overrides what is typed here. */
final class SettingField {
  private final String[] names;
  private final String saved;
  private final Supplier<String> value;
  private final VBox node;
  private final Consumer<Unsaved> keeper;

  private SettingField(
      Settings settings,
      Control control,
      Supplier<String> value,
      Consumer<Unsaved> keeper,
      String... names) {
    this.keeper = keeper;
    this.names = names;
    this.value = value;
    saved = settings.saved(names);
    control.setId(names[0]);
    control.setMaxWidth(Double.MAX_VALUE);
    node = new VBox(3, control);
    HBox.setHgrow(node, Priority.ALWAYS);
    if (settings.isOverridden(names)) {
      node.getChildren()
          .add(Views.label(Messages.get("settings.overridden", names[0]), "overridden"));
    }
  }

  static SettingField text(Settings settings, TextField field, String hint, String... names) {
    field.setText(settings.saved(names));
    field.setPromptText(hint);
    return new SettingField(
        settings, field, field::getText, unsaved -> unsaved.keep(names[0], field), names);
  }

  /** Offers {@code options}, and accepts anything typed. */
  static SettingField model(
      Settings settings, ObservableList<String> options, String hint, String name) {
    ComboBox<String> box = new ComboBox<>();
    box.setEditable(true);
    box.setPromptText(hint);
    box.setValue(settings.saved(name));
    box.getEditor().setText(settings.saved(name));
    // Changing a combo box's items can clear its text, so they are refreshed only as it opens.
    box.setOnShowing(
        _ -> {
          String typed = box.getEditor().getText();
          box.getItems().setAll(options);
          box.setValue(typed);
        });
    box.setPlaceholder(Views.label(Messages.get("settings.noModels"), "placeholder"));
    return new SettingField(
        settings,
        box,
        () -> requireNonNullElse(box.getEditor().getText(), ""),
        unsaved -> {
          unsaved.keep(name, box.getEditor());
          // Its skin, when it is made, puts the value in the editor.
          box.setValue(box.getEditor().getText());
        },
        name);
  }

  /** One of {@code options}, or {@code unset}, which removes the setting. */
  static SettingField choice(Settings settings, String unset, List<String> options, String name) {
    ComboBox<String> box = new ComboBox<>();
    box.getItems().add(unset);
    box.getItems().addAll(options);
    box.setValue(StringUtils.defaultIfEmpty(settings.saved(name), unset));
    return new SettingField(
        settings,
        box,
        () -> box.getValue().equals(unset) ? "" : box.getValue(),
        unsaved -> unsaved.keep(name, box.valueProperty(), text -> text),
        name);
  }

  void keepIn(Unsaved unsaved) {
    keeper.accept(unsaved);
  }

  VBox node() {
    return node;
  }

  /** Nothing if it is as it was. A change also clears the setting's other names. */
  Map<String, String> changes() {
    String now = value.get().strip();
    return now.equals(saved)
        ? Map.of()
        : Arrays.stream(names)
            .collect(Collectors.toMap(name -> name, name -> name.equals(names[0]) ? now : ""));
  }
}
