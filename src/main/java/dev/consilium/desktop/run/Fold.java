package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Scroller;
import dev.consilium.desktop.kit.Views;
import dev.consilium.support.Words;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A line that opens in place. What is inside is not built until it does. */
final class Fold extends VBox {
  @FXML private ToggleButton toggle;
  @FXML private FontIcon arrow;
  @FXML private Label title;
  @FXML private Label hint;

  Fold(String id, Supplier<Node> inside) {
    Views.load(this);
    toggle.setId(id);
    toggle.accessibleTextProperty().bind(title.textProperty());
    open()
        .subscribe(
            (_, open) -> {
              arrow.setIconCode(open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
              if (getChildren().size() == 1) {
                getChildren().add(Views.styled(new VBox(inside.get()), "fold-body"));
              }
              Views.show(getChildren().getLast(), open);
            });
    toggle.setOnAction(
        _ ->
            Scroller.around(this)
                .filter(_ -> open().get())
                .ifPresent(page -> page.bring(this, this::getLayoutBounds)));
  }

  void entitle(String name, String about) {
    title.setText(name);
    hint.setText(Words.line(about));
  }

  BooleanProperty open() {
    return toggle.selectedProperty();
  }
}
