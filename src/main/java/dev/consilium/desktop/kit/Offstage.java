package dev.consilium.desktop.kit;

import java.util.List;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/**
 * Keeps a hidden node out of the window until it is first shown. JavaFX styles hidden nodes and
 * makes their skins like any others, and many are never needed.
 */
public final class Offstage {
  private Offstage() {}

  /** Each is the child of a pane, and nothing looks for it there while it is hidden. */
  public static void untilShown(Node... nodes) {
    for (Node node : nodes) {
      if (!node.isVisible()) {
        withdraw(node, ((Pane) node.getParent()).getChildren());
      }
    }
  }

  private static void withdraw(Node node, List<Node> siblings) {
    Group place = new Group();
    Views.show(place, false);
    siblings.set(siblings.indexOf(node), place);
    node.visibleProperty()
        .subscribe(
            () -> {
              if (siblings.contains(place)) {
                siblings.set(siblings.indexOf(place), node);
              }
            });
  }
}
