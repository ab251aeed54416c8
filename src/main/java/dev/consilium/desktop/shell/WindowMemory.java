package dev.consilium.desktop.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.Setup;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import javafx.animation.PauseTransition;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the window keeps between launches: its place, its zoom, the open session and where records
 * go.
 */
final class WindowMemory {
  record Place(double x, double y, double width, double height, boolean maximised) {}

  private record Saved(
      @Nullable Place place,
      String session,
      double zoom,
      @Nullable Map<String, String> recordFolders) {}

  private static final Logger LOG = LoggerFactory.getLogger(WindowMemory.class);

  private final Setup setup;
  private final Path file;
  private final PauseTransition lull = new PauseTransition(javafx.util.Duration.millis(600));
  private final AtomicReference<@Nullable Saved> unwritten = new AtomicReference<>();
  @Nullable Place place;
  String session = "";
  double zoom = 1;
  final ObservableMap<String, String> recordFolders = FXCollections.observableHashMap();

  WindowMemory(Setup setup) {
    this.setup = setup;
    file = setup.settings().home().root().resolve("window.json");
    lull.setOnFinished(
        _ -> {
          snapshot();
          Thread.ofVirtual().name("window-memory").start(this::write);
        });
    try {
      if (Files.exists(file)) {
        Saved saved = Json.MAPPER.readValue(file.toFile(), Saved.class);
        place = saved.place();
        session = requireNonNull(saved.session());
        zoom = saved.zoom();
        recordFolders.putAll(Map.copyOf(requireNonNullElse(saved.recordFolders(), Map.of())));
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("window.json could not be read: {}", e.getClass());
    }
    recordFolders.subscribe(this::saveSoon);
  }

  void saveSoon() {
    lull.playFromStart();
  }

  /** Takes note of where the window was, for {@link #write}. */
  void close() {
    lull.stop();
    snapshot();
  }

  private void snapshot() {
    unwritten.set(new Saved(place, session, zoom, Map.copyOf(recordFolders)));
  }

  synchronized void write() {
    Saved saved = unwritten.getAndSet(null);
    if (saved == null) {
      return;
    }
    try {
      setup.settings().home().folder("");
      SafeFiles.replace(file, Json.write(saved).getBytes(UTF_8));
    } catch (IOException | InputException e) {
      LOG.warn("window.json could not be written", e);
    }
  }

  /** Puts the window where it was, unless that screen has gone, and follows it from then on. */
  void track(Stage stage) {
    Place last = place;
    if (last != null
        && !Screen.getScreensForRectangle(last.x() + 50, last.y() + 50, 100, 100).isEmpty()) {
      stage.setX(last.x());
      stage.setY(last.y());
      stage.setWidth(last.width());
      stage.setHeight(last.height());
      stage.setMaximized(last.maximised());
    }
    for (javafx.beans.Observable change :
        List.of(
            stage.xProperty(),
            stage.yProperty(),
            stage.widthProperty(),
            stage.heightProperty(),
            stage.maximizedProperty())) {
      change.subscribe(() -> note(stage));
    }
  }

  private void note(Stage stage) {
    Place before = place;
    if (stage.isShowing()) {
      place =
          stage.isMaximized() && before != null
              ? new Place(before.x(), before.y(), before.width(), before.height(), true)
              : new Place(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
      saveSoon();
    }
  }
}
