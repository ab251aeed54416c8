package dev.consilium.desktop.attach;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The paper clip: the ways of filling a tray that need no dragging. */
public final class AttachMenu extends MenuButton {
  public AttachMenu(AttachmentTray tray) {
    super(
        "",
        new FontIcon(Feather.PAPERCLIP),
        Views.item(Messages.get("attach.files"), tray::browse),
        Views.item(Messages.get("attach.folder"), tray::browseForFolder));
    MenuItem repository = Views.item(Messages.get("attach.repository"), tray::browseForRepository);
    repository.visibleProperty().bind(tray.takesRepository());
    getItems().add(repository);
    setId("attach");
    getStyleClass().addAll("option", "no-arrow");
    setPopupSide(Side.TOP);
    setMinWidth(USE_PREF_SIZE);
    Views.describe(this, Messages.get("attach.hint"));
    setAccessibleText(Messages.get("attach.name"));
  }
}
