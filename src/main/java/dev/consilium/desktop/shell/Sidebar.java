package dev.consilium.desktop.shell;

import dev.consilium.Sessions;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The list of sessions, and the search across them. */
final class Sidebar extends VBox {
  @FXML Button fresh;
  @FXML Button experts;
  @FXML Button settings;
  @FXML TextField search;
  @FXML private ListView<Session> history;
  @FXML private Label nothing;

  private final Desk desk;
  private final Consumer<List<Session>> onListed;
  private String current = "";
  private int listings;

  /** {@code onListed} hears the complete list, during a search too. */
  Sidebar(
      Desk desk, SessionActions actions, Consumer<Entry> onOpen, Consumer<List<Session>> onListed) {
    this.desk = desk;
    this.onListed = onListed;
    Views.load(this);
    history.setCellFactory(_ -> new SessionCell(actions));
    history
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            session -> {
              if (session != null && !session.id().equals(current)) {
                current = session.id();
                onOpen.accept(session.latest());
              }
            });
    history.setOnKeyPressed(
        key ->
            Optional.ofNullable(history.getSelectionModel().getSelectedItem())
                .ifPresent(
                    session -> {
                      switch (key.getCode()) {
                        case DELETE -> actions.delete(session);
                        case F2 -> actions.rename(session);
                        default -> {}
                      }
                    }));
    PauseTransition lull = new PauseTransition(javafx.util.Duration.millis(150));
    lull.setOnFinished(_ -> refresh());
    search.textProperty().subscribe(lull::playFromStart);
  }

  void refresh() {
    int ticket = ++listings;
    String words = search.getText().strip();
    Sessions sessions = desk.consilium().sessions();
    desk.fetch(
        () -> words.isEmpty() ? sessions.list() : sessions.search(words),
        found -> {
          if (ticket != listings) {
            return;
          }
          nothing.setText(
              words.isEmpty() ? Messages.get("sidebar.empty") : Messages.get("sidebar.noMatch"));
          if (!found.equals(history.getItems())) {
            history.getSelectionModel().clearSelection();
            history.getItems().setAll(found);
            select(current);
          }
          if (words.isEmpty()) {
            onListed.accept(found);
          } else {
            desk.fetch(sessions::list, onListed);
          }
        },
        nothing::setText);
  }

  void select(String id) {
    current = id;
    history.getSelectionModel().clearSelection();
    history.getItems().stream()
        .filter(session -> session.id().equals(id))
        .findFirst()
        .ifPresent(history.getSelectionModel()::select);
  }
}
