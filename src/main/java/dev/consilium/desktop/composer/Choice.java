package dev.consilium.desktop.composer;

import atlantafx.base.controls.CaptionMenuItem;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;

/** A captioned group of radio items in a menu, which holds one value. */
final class Choice<T> {
  private final ObjectProperty<T> value;
  private final ToggleGroup group = new ToggleGroup();

  Choice(MenuButton menu, String caption, List<T> options, T initial, Function<T, String> name) {
    value = new SimpleObjectProperty<>(initial);
    menu.getItems().add(new CaptionMenuItem(caption));
    for (T option : options) {
      RadioMenuItem item = new RadioMenuItem(name.apply(option));
      item.setMnemonicParsing(false);
      item.setUserData(option);
      item.setToggleGroup(group);
      item.setOnAction(_ -> value.set(option));
      menu.getItems().add(item);
    }
    value.subscribe(
        chosen ->
            group
                .getToggles()
                .forEach(toggle -> toggle.setSelected(chosen.equals(toggle.getUserData()))));
  }

  ObjectProperty<T> value() {
    return value;
  }
}
