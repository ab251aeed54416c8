package dev.consilium.desktop.shell;

import dev.consilium.Sessions;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.Session;
import dev.consilium.support.Words;
import java.util.Set;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;

/** Rename, pin and delete, wherever they are offered. {@code onChanged} follows each. */
record SessionActions(Desk desk, Runnable onChanged, Set<String> undoable) {
  MenuItem[] items(Session session) {
    return new MenuItem[] {
      Views.item(Messages.get("session.rename"), () -> rename(session)),
      Views.item(
          session.pinned() ? Messages.get("session.unpin") : Messages.get("session.pin"),
          () -> desk.perform(() -> sessions().pin(session, !session.pinned()), onChanged)),
      Views.item(Messages.get("action.delete"), () -> delete(session))
    };
  }

  private Sessions sessions() {
    return desk.consilium().sessions();
  }

  void rename(Session session) {
    desk.overlays()
        .prompt(
            Messages.get("session.name"),
            new TextField(session.title()),
            Messages.get("action.save"),
            name -> desk.perform(() -> sessions().rename(session, name), onChanged));
  }

  void delete(Session session) {
    desk.perform(
        () -> sessions().delete(session),
        () -> {
          PauseTransition grace =
              new PauseTransition(
                  javafx.util.Duration.millis((double) Sessions.UNDO_TIME.toMillis()));
          undoable.add(session.id());
          grace.setOnFinished(
              _ -> {
                undoable.remove(session.id());
                desk.perform(() -> sessions().purge(session), onChanged);
              });
          grace.play();
          Button undo =
              Views.button(
                  Messages.get("action.undo"),
                  () -> {
                    grace.stop();
                    desk.perform(() -> sessions().restore(session), onChanged);
                  },
                  "small");
          desk.overlays()
              .notify(Messages.get("notice.deleted", Words.excerpt(session.title(), 50)), undo);
          onChanged.run();
        });
  }
}
