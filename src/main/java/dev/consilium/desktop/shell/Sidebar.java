package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Views;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.Optional;
import java.util.function.Consumer;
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

  private String current = "";

  Sidebar(SidebarViewModel model, SessionActions actions, Consumer<Entry> onOpen) {
    Views.load(this);
    search.textProperty().bindBidirectional(model.search());
    nothing.textProperty().bind(model.placeholder());
    model
        .listed()
        .subscribe(
            () -> {
              // Replacing the items under a selection would select, and so open, another session.
              history.getSelectionModel().clearSelection();
              history.getItems().setAll(model.listed());
              select(current);
            });
    model.damage().subscribe((_, damage) -> damage.ifPresent(actions::offerBackup));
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
