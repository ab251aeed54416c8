package dev.consilium.desktop.shell;

import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Views;
import dev.consilium.run.RunSummary;
import java.util.List;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** The list of past and running consultations. */
final class Sidebar extends VBox {
  @FXML private Button fresh;
  @FXML private Button settings;
  @FXML private ListView<RunSummary> history;

  private final Desk desk;
  private String current = "";

  Sidebar(Desk desk, Runnable onFresh, Runnable onSettings, Consumer<String> onOpen) {
    this.desk = desk;
    Views.load(this);
    fresh.setOnAction(_ -> onFresh.run());
    settings.setOnAction(_ -> onSettings.run());
    history.setCellFactory(_ -> new RunCell());
    history
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            run -> {
              if (run != null && !run.id().equals(current)) {
                current = run.id();
                onOpen.accept(run.id());
              }
            });
  }

  void refresh(Consumer<List<RunSummary>> then) {
    desk.fetch(
        desk.consilium()::runs,
        runs -> {
          history.getSelectionModel().clearSelection();
          history.getItems().setAll(runs);
          select(current);
          then.accept(runs);
        });
  }

  void select(String id) {
    current = id;
    history.getSelectionModel().clearSelection();
    history.getItems().stream()
        .filter(run -> run.id().equals(id))
        .findFirst()
        .ifPresent(history.getSelectionModel()::select);
  }
}
