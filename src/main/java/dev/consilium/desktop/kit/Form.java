package dev.consilium.desktop.kit;

import dev.consilium.support.Controls;
import javafx.beans.DefaultProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A column of labelled rows, headings and notes. */
public class Form extends VBox {
  public Form() {
    super(8);
    getStyleClass().add("form");
  }

  /** A name, and beside it the content whose first control it names. */
  @DefaultProperty("content")
  public static final class Row extends HBox {
    private final Label label = Views.tag("", "form-label");

    public Row() {
      super(10);
      label.setPrefWidth(140);
      getChildren().addAll(label, new Pane());
      // Not sooner, since a view fills in its controls after its layout has loaded.
      sceneProperty().subscribe(() -> label.setLabelFor(firstControl(getContent())));
    }

    public Row(String name, Node content) {
      this();
      setName(name);
      setContent(content);
    }

    public String getName() {
      return label.getText();
    }

    public void setName(String name) {
      label.setText(Controls.removed(name));
    }

    public Node getContent() {
      return getChildren().getLast();
    }

    public void setContent(Node content) {
      setHgrow(content, Priority.ALWAYS);
      getChildren().set(1, content);
    }

    private static Node firstControl(Node node) {
      return node instanceof Pane pane && !pane.getChildren().isEmpty()
          ? firstControl(pane.getChildren().getFirst())
          : node;
    }
  }
}
