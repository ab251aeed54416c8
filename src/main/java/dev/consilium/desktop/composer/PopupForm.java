package dev.consilium.desktop.composer;

import dev.consilium.desktop.kit.LazyView;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.Region;

/** A form that opens above one of the composer's buttons. It is not built unless it opens. */
final class PopupForm {
  private PopupForm() {}

  static void give(MenuButton button, Supplier<Node> maker, Runnable onOpening) {
    LazyView<Node> form = new LazyView<>(maker);
    form.setMinSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
    CustomMenuItem item = new CustomMenuItem(form, false);
    item.getStyleClass().add("popup-form");
    button.getItems().add(item);
    button.getStyleClass().add("option");
    button.setPopupSide(Side.TOP);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setMnemonicParsing(false);
    button.setOnShowing(
        _ -> {
          var _ = form.get();
          onOpening.run();
        });
  }
}
