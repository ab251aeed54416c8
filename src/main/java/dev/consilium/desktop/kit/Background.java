package dev.consilium.desktop.kit;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.ModelFailure;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs work off the UI thread, and then its callback on it. Whatever touches a file, the store or
 * the network goes through this.
 */
public record Background(Consumer<String> notices) {
  static final ThreadFactory THREADS = Thread.ofPlatform().name("window-work").daemon().factory();
  private static final Logger LOG = LoggerFactory.getLogger(Background.class);

  /** Interrupting the thread that it returns cancels the work. */
  public <T> Thread fetch(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
    Thread thread =
        THREADS.newThread(
            () -> {
              try {
                T result = work.call();
                Platform.runLater(() -> done.accept(result));
              } catch (Exception | OutOfMemoryError e) {
                Platform.runLater(() -> failed.accept(explain(e)));
              }
            });
    thread.start();
    return thread;
  }

  /** As the other, with a failure shown as a notice. */
  public <T> void fetch(Callable<T> work, Consumer<T> done) {
    fetch(work, done, notices);
  }

  public void perform(Runnable work, Runnable done) {
    fetch(Executors.callable(work, true), _ -> done.run());
  }

  static String explain(Throwable failure) {
    if (!(failure instanceof InputException
        || failure instanceof LimitException
        || failure instanceof ModelFailure
        || failure instanceof InterruptedException)) {
      LOG.error("Background work failed", failure);
    }
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
