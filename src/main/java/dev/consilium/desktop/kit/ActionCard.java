package dev.consilium.desktop.kit;

import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A large button with an icon, a title and a few lines of text. Cards in a row share its width. */
public final class ActionCard extends Button {
  public ActionCard(Ikon icon, String title, String text, Runnable action) {
    Label body = Views.label(text, "quiet");
    body.setWrapText(true);
    VBox content = new VBox(7, new FontIcon(icon), Views.wrapped(title, "card-title"), body);
    content.prefWidthProperty().bind(widthProperty().subtract(34));
    content.setMinHeight(0);
    content.setPrefHeight(100);
    setGraphic(content);
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    getStyleClass().add("action-card");
    setAccessibleText(title);
    setMinWidth(0);
    setPrefWidth(100);
    setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(this, Priority.ALWAYS);
    setOnAction(_ -> action.run());
  }
}
