package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.consilium.desktop.kit.Avatar;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.panel.Round;
import dev.consilium.report.ReviewMark;
import dev.consilium.run.CallKey;
import dev.consilium.seats.Seat;
import dev.consilium.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The experts on a ring, with an arrow for each review. Selecting an expert isolates its arrows.
 */
final class ReviewGraph extends Region {
  private static final int CROWD = 5;

  private final Map<String, ToggleButton> nodes = new LinkedHashMap<>();
  private final Map<String, Label> names = new HashMap<>();
  private final List<ReviewEdge> edges = new ArrayList<>();
  private final ToggleGroup selection = new ToggleGroup();
  private final boolean crowded;
  private Dimension2D placedFor = new Dimension2D(0, 0);

  ReviewGraph(List<Seat> seats, Consumer<CallKey> onOpen) {
    crowded = seats.size() > CROWD;
    getStyleClass().add("review-graph");
    Views.flag(this, "crowded", crowded);
    for (Seat seat : seats) {
      ToggleButton node =
          Views.styled(
              new ToggleButton("", new Avatar(seat.expert())),
              "graph-node",
              Avatar.tone(seat.expert()));
      node.setToggleGroup(selection);
      node.setUserData(seat.letter());
      node.setId("node-" + seat.letter());
      Views.describe(node, Messages.get("graph.node", seat.expert().label()));
      nodes.put(seat.letter(), node);
      Label name = Views.label(Words.excerpt(seat.expert().label(), 15), "graph-name");
      name.setMouseTransparent(true);
      names.put(seat.letter(), name);
      seats.stream()
          .filter(other -> !other.equals(seat))
          .forEach(o -> edges.add(new ReviewEdge(seat.letter(), o.letter(), onOpen)));
    }
    getChildren().addAll(edges);
    getChildren().addAll(names.values());
    getChildren().addAll(nodes.values());
    selection
        .selectedToggleProperty()
        .addListener((_, _, chosen) -> isolate(chosen == null ? null : chosen.getUserData()));
    setOnMouseClicked(_ -> selection.selectToggle(null));
  }

  private void isolate(@Nullable Object letter) {
    Views.flag(this, "isolating", letter != null);
    for (ReviewEdge edge : edges) {
      edge.setVisible(
          letter == null || letter.equals(edge.reviewer()) || letter.equals(edge.solution()));
    }
  }

  /** Returns a count of the reviews, such as "4 of 6". */
  String show(RunSnapshot snapshot, Round round) {
    Map<ReviewMark, Integer> counts = new EnumMap<>(ReviewMark.class);
    edges.forEach(edge -> counts.merge(edge.show(snapshot, round), 1, Integer::sum));
    nodes.forEach((letter, node) -> Views.flag(node, "dropped", !round.seats().contains(letter)));
    setAccessibleText(
        Messages.get(
            "graph.summary",
            counts.entrySet().stream()
                .map(c -> c.getValue() + " " + Words.lower(c.getKey()))
                .collect(joining(", "))));
    int undone =
        Stream.of(ReviewMark.WAITING, ReviewMark.RUNNING, ReviewMark.FAILED)
            .mapToInt(state -> counts.getOrDefault(state, 0))
            .sum();
    return Messages.get("graph.count", edges.size() - undone, edges.size());
  }

  @Override
  protected double computePrefHeight(double width) {
    return nodes.size() == 2 ? 120 : crowded ? 250 : 200;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 200;
  }

  @Override
  protected void layoutChildren() {
    double radius = crowded ? 13 : 18;
    Map<String, Point2D> centres = new HashMap<>();
    int count = nodes.size();
    for (String letter : nodes.keySet()) {
      Point2D centre = centre(centres.size(), count, radius);
      centres.put(letter, centre);
      requireNonNull(nodes.get(letter))
          .resizeRelocate(
              Math.rint(centre.getX() - radius),
              Math.rint(centre.getY() - radius),
              2 * radius,
              2 * radius);
      placeName(requireNonNull(names.get(letter)), centre, radius);
    }
    Dimension2D size = new Dimension2D(getWidth(), getHeight());
    if (!size.equals(placedFor)) {
      placedFor = size;
      for (ReviewEdge edge : edges) {
        edge.place(
            requireNonNull(centres.get(edge.reviewer())),
            requireNonNull(centres.get(edge.solution())),
            radius + 3,
            crowded ? 0.05 : 0.13,
            crowded ? 5 : 8);
      }
    }
  }

  private Point2D centre(int index, int count, double radius) {
    if (count == 2) {
      return new Point2D(getWidth() * (index == 0 ? 0.2 : 0.8), getHeight() / 2 - 6);
    }
    double angle = 2 * Math.PI * index / count;
    double lowest = -Math.cos(2 * Math.PI * Math.floorDiv(count, 2) / count);
    double margin = radius + 18;
    double across = Math.min(getWidth() / 2 - (crowded ? 62 : 36), getHeight() * 0.55);
    return new Point2D(
        getWidth() / 2 + Math.sin(angle) * across,
        margin + (1 - Math.cos(angle)) / (1 + lowest) * (getHeight() - 2 * margin));
  }

  /** Outside the ring: above the upper nodes, below the lower, and pushed outwards at the sides. */
  private void placeName(Label name, Point2D centre, double radius) {
    name.autosize();
    boolean above = nodes.size() > 2 && centre.getY() < getHeight() / 2;
    double side =
        crowded && Math.abs(centre.getX() - getWidth() / 2) > 1
            ? Math.signum(centre.getX() - getWidth() / 2)
            : 0;
    double x = centre.getX() - name.getWidth() / 2 + side * (name.getWidth() / 2 - 4);
    name.relocate(
        Math.rint(Math.max(0, Math.min(x, getWidth() - name.getWidth()))),
        Math.rint(
            above ? centre.getY() - radius - name.getHeight() - 2 : centre.getY() + radius + 2));
  }
}
