package dev.consilium.desktop.kit;

import javafx.scene.Node;
import javafx.scene.layout.Region;

/** What fills the window for one run or room. */
public interface Page {
  Region content();

  /** The column that the window places beside it. */
  Region inspector();

  /** Adds the session's own controls beside the title. */
  void addTools(Node... tools);

  /** Something was stored, perhaps by another process. */
  void reload();

  /** Stops drawing. The consultation itself goes on. */
  void dispose();
}
