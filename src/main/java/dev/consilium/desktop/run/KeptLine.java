package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Unsaved;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One line of a form, which starts as whatever was last typed there. */
final class KeptLine {
  private KeptLine() {}

  static StringProperty of(Unsaved form, String name, String untouched) {
    StringProperty line = new SimpleStringProperty(untouched);
    // Two windows' texts are joined by a blank line, which a single line would swallow.
    form.keep(name, line, typed -> typed.replace("\n\n", " "));
    return line;
  }
}
