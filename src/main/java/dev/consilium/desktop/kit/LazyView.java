package dev.consilium.desktop.kit;

import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A view that is not built until it is first needed, which keeps a page quick to open. */
public final class LazyView<T extends Node> extends StackPane {
  private final Supplier<T> maker;
  private @Nullable T view;
  private @Nullable Assembly assembly;

  public LazyView(Supplier<T> maker) {
    this.maker = maker;
    setMinSize(0, 0);
  }

  /** The view, in its place. */
  public T get() {
    if (getChildren().isEmpty()) {
      getChildren().add(make());
    }
    return make();
  }

  /** The view, which need not be in its place yet. */
  public T make() {
    if (view == null) {
      view = maker.get();
    }
    return view;
  }

  /** The step that makes it, which takes long only once. */
  public Pacer.Left prepare() {
    if (view == null && !Pacer.isFresh()) {
      return Pacer.Left.LATER;
    }
    var _ = make();
    return Pacer.Left.NOTHING;
  }

  /** One step of putting a large view in its place, as an {@link Assembly}. */
  public Pacer.Left assemble() {
    if (assembly == null) {
      assembly = new Assembly(make());
      var _ = get();
      return Pacer.Left.MORE;
    }
    return assembly.step();
  }

  public void ifBuilt(Consumer<T> action) {
    if (view != null) {
      action.accept(view);
    }
  }

  /** One that is hidden, and not built, until {@code needed} is true. */
  public static <T extends Node> LazyView<T> when(
      ObservableValue<Boolean> needed, Supplier<T> maker) {
    LazyView<T> place = new LazyView<>(maker);
    place.setMinHeight(USE_PREF_SIZE);
    needed.subscribe(
        now -> {
          Views.show(place, now);
          if (now) {
            var _ = place.get();
          }
        });
    return place;
  }
}
