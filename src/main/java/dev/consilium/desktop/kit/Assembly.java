package dev.consilium.desktop.kit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Pane;

/**
 * Brings a new view into the window a node at a time, and shows it once it is whole. Styling a node
 * and making its skin costs far more than creating it, and JavaFX would do them all in one pulse.
 * Nothing else may add to the view or take from it meanwhile.
 */
public final class Assembly implements Pacer.Job {
  private record Placement(Pane parent, Node child) {}

  private final Deque<Placement> due = new ArrayDeque<>();
  private final Node view;

  /** Takes {@code view} apart. Put it in its place before the first step. */
  public Assembly(Node view) {
    this.view = view;
    takeApart(view);
    view.setVisible(due.isEmpty());
  }

  private void takeApart(Node node) {
    if ((node instanceof ScrollPane scroll ? scroll.getContent() : node) instanceof Pane pane) {
      List<Node> children = List.copyOf(pane.getChildren());
      pane.getChildren().clear();
      for (Node child : children) {
        due.add(new Placement(pane, child));
        takeApart(child);
      }
    }
  }

  @Override
  public Pacer.Left step() {
    Placement next = due.poll();
    if (next == null) {
      return Pacer.Left.NOTHING;
    }
    next.parent().getChildren().add(next.child());
    next.child().applyCss();
    view.setVisible(due.isEmpty());
    return Pacer.Left.MORE;
  }
}
