package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Round;
import dev.consilium.seats.Seat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Pane;

/** The experts around a graph, each with its name outside the ring. It fills its parent. */
final class SeatRing extends Pane {
  private static final double NAME_HEIGHT = 16;

  private final List<String> letters;
  private final List<ToggleButton> nodes = new ArrayList<>();
  private final List<Label> names = new ArrayList<>();
  private final ToggleGroup selection = new ToggleGroup();
  private final double radius;

  /**
   * {@code radius} is the room that each takes. {@code onChange} hears of each that is chosen or
   * pointed at.
   */
  SeatRing(List<Seat> seats, double radius, Function<Seat, String> hint, Runnable onChange) {
    this.radius = radius;
    letters = seats.stream().map(Seat::letter).toList();
    setPickOnBounds(false);
    for (Seat seat : seats) {
      ToggleButton node =
          Views.styled(
              new ToggleButton("", new Avatar(seat.expert())),
              "graph-node",
              Avatar.tone(seat.expert()));
      node.setToggleGroup(selection);
      node.setId("node-" + seat.letter());
      node.setAccessibleText(Messages.get("graph.node", seat.expert().label()));
      node.hoverProperty().subscribe(onChange);
      nodes.add(node);
      Label name = Views.label(seat.expert().label(), "graph-name");
      // On the face it would cover the arrows that pointing there brings out.
      Views.hint(name, () -> hint.apply(seat));
      names.add(name);
    }
    getChildren().addAll(names);
    getChildren().addAll(nodes);
    selection.selectedToggleProperty().subscribe((_, _) -> onChange.run());
  }

  /** The expert that is chosen, or else the one under the pointer. */
  Optional<String> singledOut() {
    return Stream.concat(
            nodes.stream().filter(ToggleButton::isSelected), nodes.stream().filter(Node::isHover))
        .findFirst()
        .map(node -> letters.get(nodes.indexOf(node)));
  }

  void clearSelection() {
    selection.selectToggle(null);
  }

  void show(Round round) {
    for (int i = 0; i < nodes.size(); i++) {
      Views.flag(nodes.get(i), "dropped", !round.seats().contains(letters.get(i)));
    }
  }

  /**
   * Clockwise, on an upper and a lower arch. Nobody is at the very side, so that every name has
   * room above or below.
   */
  Point2D centre(String letter) {
    int index = letters.indexOf(letter);
    int count = letters.size();
    double middle = getWidth() / 2;
    if (count == 2) {
      return new Point2D(
          middle + (index * 2 - 1) * Math.min(110, middle - 46), (getHeight() - NAME_HEIGHT) / 2);
    }
    int upper = count / 2;
    int onArch = index < upper ? upper : count - upper;
    double across =
        onArch == 1 ? 0 : 2.0 * (index < upper ? index : count - 1 - index) / (onArch - 1) - 1;
    double reach =
        Math.min(middle - 22, count < 5 ? 90 : 150) * (onArch == 2 && count == 5 ? 0.6 : 1);
    double rise =
        (onArch < 3 ? 1 : Math.sqrt(1 - 0.76 * across * across))
            * (getHeight() / 2 - radius - NAME_HEIGHT);
    return new Point2D(
        Math.rint(middle + across * reach),
        Math.rint(getHeight() / 2 + (index < upper ? -rise : rise)));
  }

  @Override
  protected void layoutChildren() {
    double widest = letters.size() > 6 ? 76 : 100;
    for (int i = 0; i < nodes.size(); i++) {
      Point2D centre = centre(letters.get(i));
      nodes
          .get(i)
          .resizeRelocate(centre.getX() - radius, centre.getY() - radius, 2 * radius, 2 * radius);
      Label name = names.get(i);
      double width = Math.min(widest, Math.ceil(name.prefWidth(-1)));
      boolean isAbove = letters.size() > 2 && i < letters.size() / 2;
      double outwards = letters.size() > 6 ? (centre.getX() - getWidth() / 2) / 8 : 0;
      name.resizeRelocate(
          Math.rint(
              Math.max(0, Math.min(centre.getX() + outwards - width / 2, getWidth() - width))),
          centre.getY() + (isAbove ? -radius - NAME_HEIGHT : radius),
          width,
          NAME_HEIGHT);
    }
  }
}
