package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls beside a title: stepping through the session's turns, export, and its menu. */
final class SessionTools extends HBox {
  SessionTools(
      Shown.Turn turn,
      Supplier<Session> session,
      SessionActions actions,
      Consumer<Entry> onOpen,
      Runnable onExport) {
    List<Entry> turns = turn.all();
    Entry shown = turn.entry();
    setAlignment(Pos.CENTER_LEFT);
    setMinWidth(USE_PREF_SIZE);
    int index = turns.stream().map(Entry::id).toList().indexOf(shown.id());
    if (turns.size() > 1) {
      Button earlier =
          Views.iconButton(
              Feather.CHEVRON_LEFT,
              Messages.get("session.earlier"),
              () -> onOpen.accept(turns.get(index - 1)));
      Button later =
          Views.iconButton(
              Feather.CHEVRON_RIGHT,
              Messages.get("session.later"),
              () -> onOpen.accept(turns.get(index + 1)));
      earlier.setId("earlierTurn");
      earlier.setDisable(index == 0);
      later.setDisable(index == turns.size() - 1);
      getChildren()
          .addAll(
              earlier,
              Views.label(Messages.get("session.turn", index + 1, turns.size()), "quiet"),
              later);
    }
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
          more.getItems().setAll(actions.items(session.get()));
          more.getItems()
              .add(
                  Views.item(
                      Messages.get("session.copyLink"),
                      () -> Views.copy("[[" + shown.id() + "]]")));
        });
    getChildren().addAll(export, more);
  }
}
