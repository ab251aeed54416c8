package dev.consilium.desktop.kit;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.concurrent.Service;
import javafx.concurrent.Task;

/** Background work of which only the latest result is wanted. For the UI thread. */
public final class Latest<T> extends Service<T> {
  private Callable<T> work =
      () -> {
        throw new IllegalStateException("Nothing was asked for");
      };

  public Latest() {
    setExecutor(task -> Background.THREADS.newThread(task).start());
  }

  /** Neither callback of any earlier work is called after this. */
  public void fetch(Callable<T> next, Consumer<T> done, Consumer<String> failed) {
    work = next;
    setOnSucceeded(_ -> done.accept(getValue()));
    setOnFailed(_ -> failed.accept(Background.explain(getException())));
    restart();
  }

  @Override
  protected Task<T> createTask() {
    Callable<T> mine = work;
    return new Task<>() {
      @Override
      protected T call() throws Exception {
        return mine.call();
      }

      // An interrupt would close the file channels that it shares with other work.
      @Override
      public boolean cancel(boolean interrupt) {
        return super.cancel(false);
      }
    };
  }

  /** Drops the result of the work in hand, even if it has just arrived. */
  public void abandon() {
    setOnSucceeded(null);
    setOnFailed(null);
    var _ = cancel();
  }
}
