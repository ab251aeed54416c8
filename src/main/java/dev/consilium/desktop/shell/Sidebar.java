package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Views;
import dev.consilium.report.Snippet;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The list of sessions, and the search across them. */
final class Sidebar extends VBox {
  private static final double NARROWEST = 252;
  private static final double WIDEST = 340;
  private static final int ROW = 82;
  private static final int ROW_WITH_SNIPPET = 96;

  @FXML Button fresh;
  @FXML Button decisions;
  @FXML Button experts;
  @FXML Button settings;
  @FXML TextField search;
  @FXML private ListView<Session> history;
  @FXML private Label nothing;
  @FXML private Label due;

  private String open = "";
  private String current = "";

  /** {@code onOpen} is also given the match, during a search. */
  Sidebar(
      SidebarViewModel model,
      SessionActions actions,
      ObservableValue<Integer> dueCount,
      BiConsumer<Entry, Optional<Snippet>> onOpen) {
    Views.load(this);
    prefWidthProperty()
        .bind(
            parentProperty()
                .flatMap(Node::layoutBoundsProperty)
                .map(all -> Math.clamp(Math.rint(all.getWidth() / 6), NARROWEST, WIDEST))
                .orElse(NARROWEST));
    dueCount.subscribe(
        count -> {
          due.setText(Messages.get("sidebar.dueCount", count));
          due.setVisible(count > 0);
        });
    model
        .words()
        .subscribe(
            words -> {
              history.setFixedCellSize(words.isEmpty() ? ROW : ROW_WITH_SNIPPET);
              // The open session can be a result too, and a click on it must lead to its match.
              mark(words.isEmpty() ? open : "");
              history.scrollTo(0);
            });
    search.setOnAction(_ -> history.getSelectionModel().selectNext());
    search.textProperty().bindBidirectional(model.search());
    nothing.textProperty().bind(model.placeholder());
    model
        .listed()
        .subscribe(
            () -> {
              // Replacing the items under a selection would select, and so open, another session.
              history.getSelectionModel().clearSelection();
              history.getItems().setAll(model.listed());
              mark(current);
            });
    model.damage().subscribe((_, damage) -> damage.ifPresent(actions::offerBackup));
    history.setCellFactory(_ -> new SessionCell(actions));
    fitToItems();
    history
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            session -> {
              if (session != null && !session.id().equals(current)) {
                current = session.id();
                model.findMatch(session, match -> onOpen.accept(session.latest(), match));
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

  /** A list builds cells for all of its height, even where it has nothing to put in them. */
  private void fitToItems() {
    ObservableList<Session> items = history.getItems();
    history
        .maxHeightProperty()
        .bind(
            Bindings.when(Bindings.isEmpty(items))
                .then(Double.MAX_VALUE)
                .otherwise(history.fixedCellSizeProperty().multiply(Bindings.size(items)).add(1)));
  }

  void select(String id) {
    open = id;
    mark(id);
  }

  private void mark(String id) {
    current = id;
    history.getSelectionModel().clearSelection();
    history.getItems().stream()
        .filter(session -> session.id().equals(id))
        .findFirst()
        .ifPresent(history.getSelectionModel()::select);
  }
}
