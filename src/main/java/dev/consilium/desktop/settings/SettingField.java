package dev.consilium.desktop.settings;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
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
  private final Setting<?> setting;
  private final String saved;
  private final Supplier<String> value;
  private final VBox node;
  private final Consumer<Unsaved> keeper;

  private SettingField(
      Settings settings,
      Control control,
      Supplier<String> value,
      Consumer<Unsaved> keeper,
      Setting<?> setting) {
    this.keeper = keeper;
    this.setting = setting;
    this.value = value;
    saved = settings.saved(setting);
    control.setId(setting.name());
    control.setMaxWidth(Double.MAX_VALUE);
    node = new VBox(3, control);
    HBox.setHgrow(node, Priority.ALWAYS);
    if (settings.isOverridden(setting)) {
      node.getChildren()
          .add(Views.label(Messages.get("settings.overridden", setting.name()), "overridden"));
    }
  }

  static SettingField text(Settings settings, TextField field, String hint, Setting<?> setting) {
    field.setText(settings.saved(setting));
    field.setPromptText(hint);
    return new SettingField(
        settings, field, field::getText, unsaved -> unsaved.keep(setting.name(), field), setting);
  }

  /** Offers {@code options}, and accepts anything typed. */
  static SettingField model(
      Settings settings, ObservableList<String> options, String hint, Setting<?> setting) {
    ComboBox<String> box = new ComboBox<>();
    box.setEditable(true);
    box.setPromptText(hint);
    box.setValue(settings.saved(setting));
    box.getEditor().setText(settings.saved(setting));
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
          unsaved.keep(setting.name(), box.getEditor());
          // Its skin, when it is made, puts the value in the editor.
          box.setValue(box.getEditor().getText());
        },
        setting);
  }

  /** One of {@code options}, or {@code unset}, which removes the setting. */
  static SettingField choice(
      Settings settings, String unset, List<String> options, Setting<?> setting) {
    ComboBox<String> box = new ComboBox<>();
    box.getItems().add(unset);
    box.getItems().addAll(options);
    box.setValue(StringUtils.defaultIfEmpty(settings.saved(setting), unset));
    return new SettingField(
        settings,
        box,
        () -> box.getValue().equals(unset) ? "" : box.getValue(),
        unsaved -> unsaved.keep(setting.name(), box.valueProperty(), text -> text),
        setting);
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
        : setting.names().stream()
            .collect(
                Collectors.toMap(name -> name, name -> name.equals(setting.name()) ? now : ""));
  }
}
