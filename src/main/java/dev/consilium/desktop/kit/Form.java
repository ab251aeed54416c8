package dev.consilium.desktop.kit;

import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;

/** Labelled rows under headings. */
public final class Form extends GridPane {
  public Form() {
    getStyleClass().add("form");
    getColumnConstraints()
        .addAll(
            new ColumnConstraints(140),
            new ColumnConstraints(0, 100, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true));
  }

  public void heading(String text) {
    wide(
        Views.label(
            text, "section-title", getChildren().isEmpty() ? "form-opening" : "form-heading"));
  }

  public void note(String text) {
    wide(Views.wrapped(text, "quiet"));
  }

  public void wide(Node node) {
    add(node, 0, getRowCount(), 2, 1);
  }

  public void row(String name, Node content) {
    Label label = Views.label(name, "form-label");
    Node control = content;
    while (control instanceof Pane pane && !pane.getChildren().isEmpty()) {
      control = pane.getChildren().getFirst();
    }
    label.setLabelFor(control);
    setValignment(label, VPos.TOP);
    addRow(getRowCount(), label, content);
  }
}
