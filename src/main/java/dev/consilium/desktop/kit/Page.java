package dev.consilium.desktop.kit;

import dev.consilium.report.Snippet;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** What fills the window for one run or room. */
public interface Page {
  /** One piece of what was said. */
  record Passage(String title, String markdown) {}

  Region content();

  /** Gives everything that was said, once it has been read, for finding words in it. */
  void passages(Consumer<List<Passage>> use);

  /** Unfolds the part of the page that should have a search's match, and returns it. */
  default Node unfold(Snippet match) {
    return content();
  }

  /** Stops the consultation, if this window is running it. */
  void stop();

  /** The column that the window places beside it. */
  Region inspector();

  BooleanProperty inspectorOpen();

  /** Whether the inspector should be open, unless the user or the window's width says otherwise. */
  ObservableValue<Boolean> wantsInspector();

  /** Shows the session's name. */
  void entitle(String name);

  /** Adds the session's own controls beside the title. */
  void addTools(Node... tools);

  /** Something was stored, perhaps by another process. */
  void reload();

  /** Stops drawing. The consultation itself goes on. */
  void dispose();
}
