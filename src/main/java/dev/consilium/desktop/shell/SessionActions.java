package dev.consilium.desktop.shell;

import dev.consilium.Sessions;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Unsaved;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Session;
import dev.consilium.support.Words;
import java.util.Set;
import java.util.concurrent.Executors;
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
    TextField field = new TextField(session.title());
    Unsaved unsaved = desk.unsaved(Drafts.formOf(session.id(), "name"));
    unsaved.keep("name", field);
    desk.overlays()
        .prompt(
            Messages.get("session.name"),
            field,
            Messages.get("action.save"),
            name -> {
              Runnable used = unsaved.onceUsed();
              desk.perform(
                  () -> sessions().rename(session, name),
                  () -> {
                    used.run();
                    onChanged.run();
                  });
            });
  }

  void delete(Session session) {
    // Before it is hidden, or a listing could take it for one that was deleted elsewhere.
    undoable.add(session.id());
    desk.fetch(
        Executors.callable(() -> sessions().delete(session), true),
        _ -> {
          PauseTransition grace =
              new PauseTransition(
                  javafx.util.Duration.millis((double) Sessions.UNDO_TIME.toMillis()));
          grace.setOnFinished(
              _ -> {
                undoable.remove(session.id());
                desk.drafts().forget(session.id());
                desk.perform(() -> sessions().purge(session), onChanged);
              });
          grace.play();
          Button undo =
              Views.button(
                  Messages.get("action.undo"),
                  () -> {
                    grace.stop();
                    desk.perform(
                        () -> sessions().restore(session),
                        () -> {
                          onChanged.run();
                          undoable.remove(session.id());
                        });
                  },
                  "small");
          desk.overlays()
              .notify(Messages.get("notice.deleted", Words.excerpt(session.title(), 50)), undo);
          onChanged.run();
        },
        problem -> {
          undoable.remove(session.id());
          desk.overlays().notify(problem);
        });
  }
}
