package dev.consilium.desktop.kit;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** What fills the window for one run or room. */
public interface Page {
  /** One piece of what was said. */
  record Passage(String title, String markdown) {}

  Region content();

  /** Everything that was said, for finding words in it. */
  List<Passage> passages();

  /** Stops the consultation, if this window is running it. */
  void stop();

  /** The column that the window places beside it. */
  Region inspector();

  /** Adds the session's own controls beside the title. */
  void addTools(Node... tools);

  /** Something was stored, perhaps by another process. */
  void reload();

  /** Stops drawing. The consultation itself goes on. */
  void dispose();
}
