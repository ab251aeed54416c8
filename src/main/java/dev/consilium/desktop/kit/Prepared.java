package dev.consilium.desktop.kit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job that works out off the UI thread what it will paint. It can be done again and again. */
public final class Prepared implements Pacer.Job {
  private static final ExecutorService WORKERS = Executors.newCachedThreadPool(Background.THREADS);

  private final Supplier<Preparation> begin;
  private @Nullable CompletableFuture<Runnable> painting;

  /** Runs off the UI thread, and returns what is then to be done on it. */
  public interface Preparation {
    Runnable prepare();
  }

  /** {@code begin} is called on the UI thread, to read what the preparation needs. */
  public Prepared(Supplier<Preparation> begin) {
    this.begin = begin;
  }

  @Override
  public Pacer.Left step() {
    CompletableFuture<Runnable> begun = painting;
    if (begun == null) {
      painting = CompletableFuture.supplyAsync(begin.get()::prepare, WORKERS);
    } else if (begun.isDone() && Pacer.isFresh()) {
      painting = null;
      begun.join().run();
      return Pacer.Left.NOTHING;
    }
    return Pacer.Left.LATER;
  }
}
