package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/**
 * The H2 file, shared between processes without a server: it is open only while there is work,
 * under a lock on a separate file, on one thread that is never interrupted.
 */
public final class Database implements AutoCloseable {
  private static final Duration LINGER = Duration.ofMillis(15);
  private static final Duration LONGEST_TURN = Duration.ofMillis(300);

  private record Job<T>(Function<Handle, T> work, CompletableFuture<T> result) {
    void run(Handle handle) {
      result.complete(work.apply(handle));
    }
  }

  private final Home home;
  private final BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("store").daemon().factory());
  private @Nullable Jdbi jdbi;
  private final JdbcDataSource source = new JdbcDataSource();

  public Database(Home home) {
    this.home = home;
  }

  Path folder() {
    try {
      return home.folder("sessions");
    } catch (InputException e) {
      throw new StoreException("" + e.getMessage(), e);
    }
  }

  /** Runs {@code work} in a transaction and waits for it, even if this thread is interrupted. */
  <T> T transaction(Function<Handle, T> work) {
    return await(submit(handle -> handle.inTransaction(work::apply)));
  }

  /** Rewrites the file, so that nothing deleted lingers in its free pages. */
  void compact() {
    var _ =
        await(
            submit(
                handle -> {
                  try (var statement = handle.getConnection().createStatement()) {
                    return statement.execute("shutdown compact");
                  } catch (java.sql.SQLException e) {
                    throw new IllegalStateException(e);
                  }
                }));
  }

  private <T> T await(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (cause instanceof InputException
          || cause instanceof LimitException
          || cause instanceof StoreException) {
        throw (RuntimeException) cause;
      }
      String detail = ExceptionUtils.getRootCause(cause).getMessage();
      throw new StoreException(
          "The sessions in "
              + folder()
              + " could not be read or written ("
              + Words.excerpt("" + detail, 160)
              + ").",
          cause);
    }
  }

  private <T> CompletableFuture<T> submit(Function<Handle, T> work) {
    Job<T> job = new Job<>(work, new CompletableFuture<>());
    jobs.add(job);
    thread.execute(this::takeTurn);
    return job.result();
  }

  /**
   * For work that nothing waits on and whose failure loses nothing. It keeps its place in the
   * queue.
   */
  void later(Function<Handle, ?> work) {
    var _ = submit(work);
  }

  /** A transaction that changes what lists show. */
  void write(Consumer<Handle> work) {
    var _ =
        transaction(
            handle -> {
              work.accept(handle);
              try {
                Files.writeString(
                    changeStamp(), Long.toString(ThreadLocalRandom.current().nextLong()));
              } catch (IOException _) {
                // Other windows then notice a little later.
              }
              return true;
            });
  }

  private Path changeStamp() {
    return home.root().resolve("sessions/changed");
  }

  /** Differs whenever any process has written. Reading it does not open the database. */
  public String version() {
    try {
      return Files.readString(changeStamp());
    } catch (IOException _) {
      return "";
    }
  }

  private void takeTurn() {
    Job<?> job = jobs.poll();
    if (job == null) {
      return;
    }
    try (Closeable _ = FileLocks.acquire(folder().resolve("store.lock"));
        Handle handle = open()) {
      long until = System.nanoTime() + LONGEST_TURN.toNanos();
      while (job != null) {
        job.run(handle);
        job =
            System.nanoTime() < until && !handle.getConnection().isClosed()
                ? jobs.poll(LINGER.toMillis(), TimeUnit.MILLISECONDS)
                : null;
      }
    } catch (IOException
        | java.sql.SQLException
        | InterruptedException
        | RuntimeException
        | Error e) {
      if (job != null) {
        job.result().completeExceptionally(e);
      }
    }
  }

  private Handle open() {
    if (jdbi == null) {
      String path = folder().resolve("consilium").toString();
      if (path.contains(";")) {
        throw new InputException(
            "The database cannot live under a path with a semicolon: set CONSULT_HOME to another folder.");
      }
      // Without WRITE_DELAY=0 a commit does not survive kill -9.
      source.setURL(
          "jdbc:h2:retry:" + path + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0");
      jdbi = Jdbi.create(source);
    }
    Handle handle = jdbi.open();
    try {
      Schema.ensure(handle, source);
      return handle;
    } catch (RuntimeException e) {
      handle.close();
      throw e;
    }
  }

  /** Finishes the work in hand. */
  @Override
  public void close() {
    thread.shutdown();
    while (!thread.isTerminated()) {
      LockSupport.parkNanos(1_000_000);
    }
  }
}
