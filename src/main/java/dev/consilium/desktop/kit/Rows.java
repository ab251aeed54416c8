package dev.consilium.desktop.kit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** Where things lie in a {@link Scroller}'s column, measured from its top. */
record Rows(Pane column) {
  private Stream<Node> upFrom(Node node) {
    return Stream.iterate(node, each -> each != null && !each.equals(column), Node::getParent);
  }

  double top(Node node) {
    return upFrom(node).mapToDouble(Node::getLayoutY).sum();
  }

  private double bottom(Node node) {
    return top(node) + node.getLayoutBounds().getHeight();
  }

  /** Whether {@code node} is shown in the column. */
  boolean holds(Node node) {
    return upFrom(node).allMatch(each -> each.isVisible() && each.getParent() != null);
  }

  /** The first row that shows between two heights. An empty slot has no height to rely on. */
  Node at(double from, double to) {
    List<Node> shown = leaves(column, from, to).toList();
    return shown.stream()
        .filter(row -> !(row instanceof Slot))
        .findFirst()
        .orElse(shown.isEmpty() ? column : shown.getFirst());
  }

  private Stream<Node> leaves(Node node, double from, double to) {
    if (!node.isManaged() || bottom(node) <= from || top(node) >= to) {
      return Stream.empty();
    }
    List<Node> inside = inside(node);
    return inside.isEmpty()
        ? Stream.of(node)
        : inside.stream().flatMap(child -> leaves(child, from, to));
  }

  private static List<Node> inside(Node node) {
    return node instanceof VBox || node instanceof Slot
        ? ((Parent) node).getChildrenUnmodifiable()
        : List.of();
  }

  Optional<Slot<?>> nearestUnasked(double height, double reach) {
    return slots(column)
        .filter(slot -> !slot.isAsked() && distance(slot, height) < reach)
        .min(Comparator.comparingDouble(slot -> distance(slot, height)));
  }

  List<Slot<?>> beyond(double height, double reach) {
    return slots(column).filter(slot -> slot.isAsked() && distance(slot, height) > reach).toList();
  }

  private static Stream<Slot<?>> slots(Node node) {
    Stream<Slot<?>> within = inside(node).stream().flatMap(Rows::slots);
    return node instanceof Slot<?> slot ? Stream.concat(Stream.of(slot), within) : within;
  }

  private double distance(Node node, double height) {
    return Math.max(0, Math.max(top(node) - height, height - bottom(node)));
  }
}
