package dev.consilium.desktop.settings;

import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;

/** One setting as it is being edited. */
final class SettingField {
  enum Kind {
    LINE,
    /** Hidden as it is typed, and never put in a draft. */
    KEY,
    /** Offers its options, and accepts anything typed. */
    MODEL,
    /** One of its options. The first is the hint, which removes the setting. */
    CHOICE
  }

  final Kind kind;
  final Setting<?> setting;

  /** What applies while it is unset. */
  final String hint;

  final ObservableList<String> options;
  final StringProperty text = new SimpleStringProperty();

  /** Whether the environment sets it, so that what is saved here has no effect. */
  final boolean isOverridden;

  private final String saved;

  SettingField(
      Kind kind,
      Setting<?> setting,
      String hint,
      ObservableList<String> options,
      Settings settings) {
    this.kind = kind;
    this.setting = setting;
    this.hint = hint;
    this.options = options;
    isOverridden = settings.isOverridden(setting);
    saved = settings.saved(setting);
    text.set(kind == Kind.CHOICE && saved.isEmpty() ? hint : saved);
  }

  boolean isFilled() {
    return !text.getValueSafe().isBlank() && !(kind == Kind.CHOICE && text.get().equals(hint));
  }

  void clear() {
    text.set(kind == Kind.CHOICE ? hint : "");
  }

  void keepIn(Unsaved unsaved) {
    if (kind == Kind.KEY) {
      unsaved.keepKey(setting.name(), text);
    } else {
      unsaved.keepLine(setting.name(), text);
    }
  }

  /** Nothing if it is as it was. A change also clears the setting's other names. */
  Map<String, String> changes() {
    String typed = text.getValueSafe().strip();
    String now = kind == Kind.CHOICE && typed.equals(hint) ? "" : typed;
    return now.equals(saved)
        ? Map.of()
        : setting.names().stream()
            .collect(
                Collectors.toMap(name -> name, name -> name.equals(setting.name()) ? now : ""));
  }
}
