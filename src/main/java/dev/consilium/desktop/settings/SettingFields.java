package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Makes a form's fields from what is saved, keeps what is typed into them, and gathers it. */
final class SettingFields {
  private final Settings settings;
  private final Unsaved unsaved;
  private final List<SettingField> all = new ArrayList<>();

  SettingFields(Settings settings, Unsaved unsaved) {
    this.settings = settings;
    this.unsaved = unsaved;
  }

  SettingField line(Setting<?> setting, String hint) {
    return add(SettingField.Kind.LINE, setting, hint, FXCollections.emptyObservableList());
  }

  SettingField number(Setting<? extends Number> setting) {
    return line(setting, Long.toString(setting.usual().orElseThrow().longValue()));
  }

  SettingField key(Setting<?> setting) {
    return key(setting, "");
  }

  SettingField key(Setting<?> setting, String hint) {
    return add(SettingField.Kind.KEY, setting, hint, FXCollections.emptyObservableList());
  }

  SettingField model(Setting<?> setting, String hint, ObservableList<String> models) {
    return add(SettingField.Kind.MODEL, setting, hint, models);
  }

  SettingField choice(Setting<?> setting, String unset) {
    return choice(setting, unset, setting.choices());
  }

  SettingField choice(Setting<?> setting, String unset, List<String> choices) {
    ObservableList<String> options = FXCollections.observableArrayList(choices);
    options.addFirst(unset);
    return add(SettingField.Kind.CHOICE, setting, unset, options);
  }

  private SettingField add(
      SettingField.Kind kind, Setting<?> setting, String hint, ObservableList<String> options) {
    SettingField field = new SettingField(kind, setting, hint, options, settings);
    field.keepIn(unsaved);
    all.add(field);
    return field;
  }

  /** What differs from {@code .env}, by name. An empty value removes its setting. */
  Map<String, String> changes() {
    Map<String, String> changes = new HashMap<>();
    all.forEach(field -> changes.putAll(field.changes()));
    return changes;
  }
}
