package dev.consilium.desktop.run;

import java.util.List;
import javafx.beans.property.Property;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;

/**
 * Ties a row of tabs to an enum, whose constants are in the same order. Any beyond them have no
 * tab.
 */
final class Tabs {
  private Tabs() {}

  static <E extends Enum<E>> void bind(ToggleGroup tabs, Property<E> chosen) {
    List<E> all = List.of(chosen.getValue().getDeclaringClass().getEnumConstants());
    chosen.subscribe(
        now ->
            tabs.selectToggle(
                tabs.getToggles().stream().skip(all.indexOf(now)).findFirst().orElse(null)));
    tabs.selectedToggleProperty()
        .subscribe(
            (_, tab) -> {
              if (tab != null) {
                chosen.setValue(all.get(tabs.getToggles().indexOf(tab)));
              }
            });
    // A click on the chosen tab leaves it chosen.
    tabs.getToggles().forEach(tab -> ((ToggleButton) tab).setOnAction(_ -> tab.setSelected(true)));
  }
}
