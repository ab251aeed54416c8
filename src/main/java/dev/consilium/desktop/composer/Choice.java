package dev.consilium.desktop.composer;

import atlantafx.base.controls.CaptionMenuItem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;

/** A captioned group of radio items at the end of a menu, which shows and sets one value. */
final class Choice<T> {
  private final MenuButton menu;
  private final Property<T> value;
  private final Function<T, String> name;
  private final ToggleGroup group = new ToggleGroup();
  private final List<RadioMenuItem> items = new ArrayList<>();

  Choice(MenuButton menu, String caption, Property<T> value, Function<T, String> name) {
    this.menu = menu;
    this.value = value;
    this.name = name;
    menu.getItems().add(new CaptionMenuItem(caption));
    value.subscribe(_ -> mark());
  }

  /** Replaces what it offered before. */
  void offer(List<T> options) {
    menu.getItems().removeAll(items);
    group.getToggles().clear();
    items.clear();
    for (T option : options) {
      RadioMenuItem item = new RadioMenuItem(name.apply(option));
      item.setMnemonicParsing(false);
      item.setUserData(option);
      item.setToggleGroup(group);
      item.setOnAction(_ -> value.setValue(option));
      items.add(item);
    }
    menu.getItems().addAll(items);
    mark();
  }

  private void mark() {
    items.forEach(item -> item.setSelected(value.getValue().equals(item.getUserData())));
  }
}
