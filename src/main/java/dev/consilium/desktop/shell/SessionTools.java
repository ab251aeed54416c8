package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls beside a title: export, and the session's menu. */
final class SessionTools extends HBox {
  SessionTools(
      Supplier<Optional<Session>> session,
      Supplier<Optional<Entry>> shown,
      SessionActions actions,
      Runnable onExport) {
    setAlignment(Pos.CENTER_LEFT);
    setMinWidth(USE_PREF_SIZE);
    Button export = Views.iconButton(Feather.SHARE, Messages.get("export.title"), onExport);
    export.setId("export");
    MenuButton more =
        Views.styled(
            new MenuButton("", new FontIcon(Feather.MORE_HORIZONTAL), new MenuItem()),
            "option",
            "no-arrow");
    more.setId("more");
    Views.describe(more, Messages.get("session.more"));
    more.setOnShowing(
        _ -> {
          session.get().ifPresent(open -> more.getItems().setAll(actions.items(open)));
          more.getItems()
              .add(
                  Views.item(
                      Messages.get("session.copyLink"),
                      () -> shown.get().ifPresent(entry -> Views.copy("[[" + entry.id() + "]]"))));
        });
    getChildren().addAll(export, more);
  }
}
