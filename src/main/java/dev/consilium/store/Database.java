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
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The H2 file, shared between processes without a server: it is open only while there is work,
 * under a lock on a separate file, on one thread that is never interrupted.
 */
public final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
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
  private final AtomicBoolean backupWanted = new AtomicBoolean();
  private @Nullable DatabaseFile file;

  /** The file as we last left it; if it differs, another process has been at it. */
  private @Nullable FileTime leftAt;

  private @Nullable Job<?> current;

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

  Backups backups() {
    return new Backups(home.root().resolve("sessions"));
  }

  /** Runs {@code work} in a transaction and waits for it, even if this thread is interrupted. */
  <T> T transaction(Function<Handle, T> work) {
    return await(submit(handle -> handle.inTransaction(work::apply)));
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

  /**
   * For work that nothing waits on and whose failure loses nothing. It keeps its place in the
   * queue.
   */
  void later(Function<Handle, ?> work) {
    var _ = submit(work);
  }

  /** Starts opening the file, for a caller that will need it shortly. */
  public void warmUp() {
    later(_ -> true);
  }

  /** Once the file is next closed. */
  void backUpSoon() {
    backupWanted.set(true);
  }

  /** Rewrites the file and its backups, so that nothing deleted lingers in them. */
  void scrub() {
    var _ =
        await(
            submit(
                handle -> {
                  try (var statement = handle.getConnection().createStatement()) {
                    backups().discardAll();
                    backUpSoon();
                    return statement.execute("shutdown compact");
                  } catch (SQLException e) {
                    throw new IllegalStateException(e);
                  }
                }));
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

  private <T> CompletableFuture<T> submit(Function<Handle, T> work) {
    Job<T> job = new Job<>(work, new CompletableFuture<>());
    try {
      jobs.add(job);
      thread.execute(this::takeTurn);
    } catch (RejectedExecutionException _) {
      job.result().completeExceptionally(new InputException("Consilium is closing."));
    }
    return job.result();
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
      // H2's own message can quote the row, and with it a prompt.
      Throwable root = ExceptionUtils.getRootCause(cause);
      String detail =
          root instanceof IOException ? "" + root.getMessage() : root.getClass().getSimpleName();
      throw new StoreException(
          "The sessions in "
              + folder()
              + " could not be read or written ("
              + Words.excerpt(detail, 160)
              + ").",
          root instanceof IOException ? root : null);
    }
  }

  private void takeTurn() {
    current = jobs.poll();
    if (current == null) {
      return;
    }
    try (Closeable _ = FileLocks.acquire(folder().resolve("store.lock"))) {
      if (file == null) {
        file = new DatabaseFile(folder().resolve("consilium" + DatabaseFile.SUFFIX));
      }
      try {
        serve(file);
      } catch (RuntimeException e) {
        if (!DatabaseFile.isDamage(e)) {
          throw e;
        }
        LOG.error(
            "The database is damaged, and is being set aside: {}",
            ExceptionUtils.getRootCause(e).getClass());
        backups().setAside(file.path());
        serve(file);
      }
      if (backupWanted.getAndSet(false)) {
        backups().refresh(file.path());
      }
    } catch (IOException | SQLException | InterruptedException | RuntimeException | Error e) {
      if (current != null) {
        current.result().completeExceptionally(e);
      }
    }
  }

  private void serve(DatabaseFile database) throws IOException, SQLException, InterruptedException {
    if (!Files.exists(database.path())
        || !Files.getLastModifiedTime(database.path()).equals(leftAt)) {
      database.prepare();
    }
    try (Handle handle = database.open()) {
      long until = System.nanoTime() + LONGEST_TURN.toNanos();
      while (current != null) {
        current.run(handle);
        boolean goOn = System.nanoTime() < until && !handle.getConnection().isClosed();
        current = goOn ? jobs.poll(LINGER.toMillis(), TimeUnit.MILLISECONDS) : null;
      }
    }
    leftAt = Files.getLastModifiedTime(database.path());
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
