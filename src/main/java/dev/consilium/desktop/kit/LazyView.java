package dev.consilium.desktop.kit;

import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A view that is not built until it is first needed, which keeps a page quick to open. */
public final class LazyView<T extends Node> extends StackPane {
  private final Supplier<T> maker;
  private @Nullable T view;

  public LazyView(Supplier<T> maker) {
    this.maker = maker;
    setMinSize(0, 0);
  }

  public T get() {
    if (view == null) {
      view = maker.get();
      getChildren().add(view);
    }
    return view;
  }

  public void ifBuilt(Consumer<T> action) {
    if (view != null) {
      action.accept(view);
    }
  }
}
