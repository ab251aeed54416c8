package dev.consilium.desktop.kit;

import dev.consilium.sessions.Entry;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The runs and rooms that link to one; it takes no space while there are none. */
public final class Backlinks extends VBox {
  private final Links links;

  public Backlinks(Links links) {
    this.links = links;
    getStyleClass().add("section");
    Views.show(this, false);
  }

  public void show(List<Entry> entries) {
    Views.show(this, !entries.isEmpty());
    getChildren().setAll(Views.label(Messages.get("links.from"), "section-title"));
    for (Entry entry : entries) {
      Button link =
          Views.button(
              entry.title(), () -> links.navigator().accept(entry.id()), "option", "suggestion");
      link.setGraphic(new FontIcon(Feather.LINK));
      link.setMinWidth(0);
      getChildren().add(link);
    }
  }
}
