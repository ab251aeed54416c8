package dev.consilium.desktop.shell;

import dev.consilium.Consilium;
import dev.consilium.desktop.composer.Composer;
import dev.consilium.desktop.kit.Desk;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.desktop.kit.Overlays;
import dev.consilium.desktop.kit.Theme;
import dev.consilium.desktop.kit.Views;
import dev.consilium.desktop.run.RunView;
import dev.consilium.desktop.settings.SettingsSheet;
import dev.consilium.desktop.settings.Welcome;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunState;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window: the sidebar, the page in view, and the composer under it. */
public final class MainWindow {
  private final BorderPane frame = new BorderPane();
  private final VBox column = Views.styled(new VBox(), "main-column");
  private final Desk desk;
  private final Sidebar sidebar;
  private final Composer composer;
  private final Theme theme;
  private @Nullable RunView shown;
  private int navigations;

  public MainWindow(Stage stage, Consilium consilium, Consumer<String> browser) {
    desk = new Desk(consilium, new Overlays(frame), browser);
    Scene scene = new Scene(desk.overlays(), 1280, 800);
    theme = new Theme(scene);
    theme.follow(consilium.setup().settings());
    composer = new Composer(desk, this::started);
    sidebar =
        new Sidebar(
            desk,
            this::showStart,
            () -> SettingsSheet.open(desk, this::settingsChanged),
            this::open);
    composer.refresh();
    frame.setLeft(sidebar);
    frame.setCenter(column);
    column.setMinSize(0, 0);
    stage.setScene(scene);
    stage.setTitle(Messages.get("app.name"));
    stage.setMinWidth(1024);
    stage.setMinHeight(680);
    showStart();
    sidebar.refresh(
        runs -> {
          if (navigations == 1 && !runs.isEmpty()) {
            sidebar.select(runs.getFirst().id());
            open(runs.getFirst().id());
          }
        });
  }

  private void showStart() {
    leave();
    sidebar.select("");
    if (desk.consilium().setup().providers().isEmpty()) {
      Welcome welcome = new Welcome(desk, this::settingsChanged);
      VBox.setVgrow(welcome, Priority.ALWAYS);
      column.getChildren().setAll(welcome);
      return;
    }
    composer.setRoomy(true);
    column.getChildren().setAll(new StartPage(desk.consilium().experts(), composer), composer);
    composer.focus();
  }

  private void settingsChanged() {
    theme.follow(desk.consilium().setup().settings());
    composer.refresh();
    if (shown == null) {
      showStart();
    }
  }

  private void started(LiveRun run) {
    show(run.state(), run);
    sidebar.select(run.state().spec().id());
    sidebar.refresh(_ -> {});
    var _ = run.result().thenRun(() -> Platform.runLater(() -> sidebar.refresh(_ -> {})));
  }

  private void open(String id) {
    int navigation = ++navigations;
    Optional<LiveRun> live = desk.consilium().live(id);
    desk.fetch(
        () -> live.map(LiveRun::state).orElseGet(() -> desk.consilium().run(id)),
        run -> {
          if (navigation == navigations) {
            show(run, live.orElse(null));
          }
        });
  }

  private void show(RunState run, @Nullable LiveRun live) {
    leave();
    RunView view = new RunView(desk, run, live, this::started);
    shown = view;
    VBox.setVgrow(view, Priority.ALWAYS);
    composer.setRoomy(false);
    column.getChildren().setAll(view, composer);
    view.inspector()
        .prefWidthProperty()
        .bind(
            frame
                .widthProperty()
                .map(w -> Math.clamp(Math.round(w.doubleValue() * 0.22), 308, 420)));
    frame.setRight(view.inspector());
  }

  private void leave() {
    navigations++;
    frame.setRight(null);
    if (shown != null) {
      shown.inspector().prefWidthProperty().unbind();
      shown.dispose();
      shown = null;
    }
  }
}
