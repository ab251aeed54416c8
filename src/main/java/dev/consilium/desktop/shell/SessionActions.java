package dev.consilium.desktop.shell;

import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Damage;
import dev.consilium.sessions.Session;
import dev.consilium.support.Words;
import java.util.function.Consumer;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;

/**
 * The menu items and prompts for a session, wherever they are offered.
 *
 * @param decide opens the sheet for a session's decision, by the session's id
 */
record SessionActions(
    SidebarViewModel model, Drafts drafts, Overlays overlays, Consumer<String> decide) {
  MenuItem[] items(Session session) {
    MenuItem decision =
        Views.item(Messages.get("session.decide"), () -> decide.accept(session.id()));
    decision.setVisible(session.deciding() != null);
    return new MenuItem[] {
      decision,
      Views.item(Messages.get("session.rename"), () -> rename(session)),
      Views.item(
          session.pinned() ? Messages.get("session.unpin") : Messages.get("session.pin"),
          () -> model.togglePin(session)),
      Views.item(Messages.get("action.delete"), () -> delete(session))
    };
  }

  void rename(Session session) {
    TextField field = new TextField(session.title());
    Unsaved unsaved = new Unsaved(drafts, Drafts.formOf(session.id(), "name"));
    unsaved.keep("name", field);
    overlays.prompt(
        Messages.get("session.name"),
        field,
        Messages.get("action.save"),
        name -> model.rename(session, name, unsaved.onceUsed()));
  }

  void delete(Session session) {
    model.delete(
        session,
        undo ->
            overlays.notify(
                Messages.get("notice.deleted", Words.excerpt(session.title(), 50)),
                Views.button(Messages.get("action.undo"), undo, "small")));
  }

  void offerBackup(Damage damage) {
    if (damage.backup().isEmpty()) {
      overlays.confirm(
          Messages.get("damage.title"),
          damage.describe(),
          Messages.get("action.close"),
          () -> model.decline(damage));
    } else {
      overlays.confirm(
          Messages.get("damage.title"),
          damage.describe(),
          Messages.get("damage.restore"),
          () -> model.restore(damage));
    }
  }
}
