package dev.consilium.desktop.shell;

import dev.consilium.Sessions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.slf4j.LoggerFactory;

/** Notices what the command, an MCP server or another window has stored, or is holding up. */
final class StoreWatch {
  private static final Duration EVERY = Duration.ofMillis(700);

  /** A process that is killed writes nothing, so now and then we look anyway. */
  private static final int LOOK_ANYWAY = 30;

  /** Late enough not to slow the launch. */
  private static final int TIDY_AT = 5;

  /** By then the last notice has gone. */
  private static final int TELL_AGAIN = 12;

  private StoreWatch() {}

  private static void tidy(Sessions sessions) {
    Thread.ofVirtual()
        .name("tidy")
        .start(
            () -> {
              try {
                sessions.tidy();
              } catch (RuntimeException e) {
                LoggerFactory.getLogger(StoreWatch.class)
                    .warn("Tidying failed: {}", e.getMessage());
              }
            });
  }

  /** Runs {@code onChange} on the UI thread after each change, until {@code stage} closes. */
  static void during(Stage stage, Sessions sessions, Consumer<String> notices, Runnable onChange) {
    Thread watch =
        Thread.ofVirtual()
            .name("store-watch")
            .start(
                () -> {
                  try {
                    String seen = sessions.version();
                    long told = -TELL_AGAIN;
                    for (long look = 1; ; look++) {
                      Thread.sleep(EVERY);
                      if (look == TIDY_AT) {
                        tidy(sessions);
                      }
                      Optional<String> wait = sessions.waitingFor();
                      if (wait.isPresent() && look - told >= TELL_AGAIN) {
                        told = look;
                        Platform.runLater(() -> notices.accept(wait.get()));
                      }
                      String now = sessions.version();
                      if (!now.equals(seen) || look % LOOK_ANYWAY == 0) {
                        seen = now;
                        Platform.runLater(onChange);
                      }
                    }
                  } catch (InterruptedException _) {
                    // The window has closed.
                  }
                });
    stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> watch.interrupt());
  }
}
