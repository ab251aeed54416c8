package dev.consilium.desktop.kit;

import dev.consilium.support.Words;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A row of choices of which one is always chosen. */
public final class Segments<E extends Enum<E>> extends HBox {
  private final ToggleGroup group = new ToggleGroup();

  /** Each choice's id is {@code id}, a hyphen and its constant in lower case. */
  public Segments(String id, List<E> choices, Function<E, String> name, Property<E> chosen) {
    getStyleClass().add("segments");
    setMaxWidth(USE_PREF_SIZE);
    for (E choice : choices) {
      ToggleButton button = new ToggleButton(name.apply(choice));
      button.setId(id + "-" + Words.lower(choice));
      button.setMinWidth(USE_PREF_SIZE);
      button.setToggleGroup(group);
      button
          .selectedProperty()
          .subscribe(
              selected -> {
                if (selected) {
                  chosen.setValue(choice);
                }
              });
      getChildren().add(button);
    }
    Views.keepOneSelected(group);
    chosen.subscribe(now -> group.selectToggle(group.getToggles().get(choices.indexOf(now))));
  }

  public void focus() {
    ((Node) group.getSelectedToggle()).requestFocus();
  }
}
