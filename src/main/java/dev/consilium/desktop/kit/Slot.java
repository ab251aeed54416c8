package dev.consilium.desktop.kit;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * A place in a {@link Scroller} that is filled when it comes near the viewport, and emptied when it
 * is far away. While it is empty it keeps the height that it had.
 */
public final class Slot<T extends Node> extends StackPane {
  private final Consumer<Slot<T>> filler;
  private final Predicate<T> release;
  private @Nullable T view;
  private boolean asked;
  private double height;
  private double measuredAt = Double.NaN;

  /**
   * @param filler calls {@link #fill}, at once or when it has read what it needs
   * @param release disposes of a view, or is false if that must stay
   */
  public Slot(double likelyHeight, Consumer<Slot<T>> filler, Predicate<T> release) {
    height = likelyHeight;
    this.filler = filler;
    this.release = release;
    setAlignment(Pos.TOP_LEFT);
    setMinSize(0, USE_PREF_SIZE);
  }

  public Optional<T> view() {
    return Optional.ofNullable(view);
  }

  public void fill(T made) {
    asked = true;
    view = made;
    getChildren().setAll(made);
  }

  boolean isAsked() {
    return asked;
  }

  /** Has it filled, unless that is under way. */
  public void ask() {
    if (!asked) {
      asked = true;
      filler.accept(this);
    }
  }

  void empty() {
    if (view != null && release.test(view)) {
      view = null;
      asked = false;
      getChildren().clear();
    }
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  public void requestLayout() {
    measuredAt = Double.NaN;
    super.requestLayout();
  }

  /** JavaFX remembers no height that depends on a width, and would measure every neighbour anew. */
  @Override
  protected double computePrefHeight(double width) {
    if (view != null && width >= 0 && width != measuredAt) {
      height = super.computePrefHeight(width);
      measuredAt = width;
    }
    return height;
  }
}
