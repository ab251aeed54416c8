package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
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
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * The H2 file, shared between processes without a server: it is open only while there is work,
 * under a lock on a separate file, on one thread that is never interrupted.
 */
public final class Database implements AutoCloseable {
  private static final Duration LINGER = Duration.ofMillis(15);
  private static final Duration LONGEST_TURN = Duration.ofMillis(300);

  /** Work on the store's files that is under way. */
  public interface Use extends AutoCloseable {
    @Override
    void close();
  }

  private record Job<T>(Function<Handle, T> work, CompletableFuture<T> result) {}

  private final Home home;
  private final BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("store").daemon().factory());
  private final AtomicReference<Backups.Occasion> backupWanted =
      new AtomicReference<>(Backups.Occasion.NONE);

  /** Counts the work on the store's files that runs on other threads than the store's. */
  private final AtomicInteger uses = new AtomicInteger();

  // These belong to the store's thread.
  private @Nullable Jdbi jdbi;
  private long statementsThatWrote;
  private @Nullable Job<?> current;

  public Database(Home home) {
    this.home = home;
  }

  /** Where the store is, whether or not it exists yet. */
  Path place() {
    return home.root().resolve("sessions");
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
    try {
      return submit(work).join();
    } catch (CompletionException e) {
      throw explained(requireNonNullElse(e.getCause(), e));
    }
  }

  /** A transaction that changes what lists show. */
  <T> T update(Function<Handle, T> work) {
    return transaction(
        handle -> {
          T result = work.apply(handle);
          announceChange();
          return result;
        });
  }

  /** As {@link #update}, with no result. */
  void write(Consumer<Handle> work) {
    var _ =
        update(
            handle -> {
              work.accept(handle);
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
  void backUpSoon(Backups.Occasion occasion) {
    backupWanted.accumulateAndGet(occasion, ObjectUtils::max);
  }

  /** Makes {@link #close} wait until the result is closed, and refuses once that has begun. */
  public Use use() {
    uses.incrementAndGet();
    if (thread.isShutdown()) {
      uses.decrementAndGet();
      throw closing();
    }
    return uses::decrementAndGet;
  }

  private static InputException closing() {
    return new InputException("Consilium is closing.");
  }

  /** Keeps the file closed, for work on the files themselves. No transaction can run meanwhile. */
  Closeable lock() throws IOException {
    return FileLocks.acquire(folder().resolve("store.lock"));
  }

  /** For long work on the backups, one at a time, while others go on using the database. */
  <T> T withCopies(IOFunction<ScratchFiles, T> work) {
    try (Use _ = use();
        Closeable _ = FileLocks.acquire(folder().resolve("copies.lock"));
        ScratchFiles scratch = ScratchFiles.underCopiesLock(folder())) {
      return work.apply(scratch);
    } catch (IOException | RuntimeException e) {
      throw explained(e);
    }
  }

  /** Reads all of the file back, and sets it aside if it is damaged. */
  void check() {
    try (Use _ = use();
        Closeable _ = lock()) {
      LiveFile live = new LiveFile(folder());
      if (live.file.exists()) {
        var _ = live.setAsideIfDamaged();
      }
      var _ = live.prepare();
    } catch (IOException | RuntimeException e) {
      throw explained(e);
    }
  }

  /**
   * Who is keeping this process waiting for the store or the tally, if that has gone on for a
   * while.
   */
  public Optional<String> waitingFor() {
    return FileLocks.longWaitIn(place())
        .or(() -> FileLocks.longWaitIn(home.root().resolve("spending")));
  }

  private Path changeStamp() {
    return place().resolve("changed");
  }

  private void announceChange() {
    try {
      Files.writeString(changeStamp(), Long.toString(ThreadLocalRandom.current().nextLong()));
    } catch (IOException _) {
      // Other windows then notice a little later.
    }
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
      job.result().completeExceptionally(closing());
    }
    return job.result();
  }

  private RuntimeException explained(Throwable failure) {
    if (failure instanceof InputException
        || failure instanceof LimitException
        || failure instanceof StoreException) {
      return (RuntimeException) failure;
    }
    return new StoreException(
        "The sessions in " + folder() + " could not be read or written (" + detail(failure) + ").",
        diskFailure(failure));
  }

  /** H2's and Jackson's own messages can quote a row, and with it a prompt. */
  static String detail(Throwable failure) {
    Throwable disk = diskFailure(failure);
    return disk == null
        ? ExceptionUtils.getRootCause(failure).getClass().getSimpleName()
        : Words.excerpt("" + disk.getMessage(), 160);
  }

  private static @Nullable Throwable diskFailure(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return root instanceof IOException && !(root instanceof JacksonException) ? root : null;
  }

  private void takeTurn() {
    current = jobs.poll();
    if (current == null) {
      return;
    }
    try (Closeable _ = lock()) {
      LiveFile live = new LiveFile(folder());
      Census before = live.prepare();
      try {
        serve(live, before);
      } catch (RuntimeException | AssertionError | VirtualMachineError e) {
        // A mistake of ours looks just like damage, so only reading everything back can tell.
        if (!Damaged.mayExplain(e) || !live.setAsideIfDamaged()) {
          throw e;
        }
        announceChange();
        serve(live, live.prepare());
      }
      Backups.Occasion occasion = backupWanted.getAndSet(Backups.Occasion.NONE);
      if (occasion != Backups.Occasion.NONE && live.backUp(occasion)) {
        announceChange();
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      if (current != null) {
        current.result().completeExceptionally(e);
      }
    }
  }

  private void serve(LiveFile live, Census before) throws InterruptedException {
    Census after;
    try (Handle handle = open(live)) {
      long wrote = statementsThatWrote;
      long until = System.nanoTime() + LONGEST_TURN.toNanos();
      while (current != null) {
        run(current, handle);
        current = null;
        if (System.nanoTime() < until) {
          current = jobs.poll(LINGER.toMillis(), TimeUnit.MILLISECONDS);
        }
      }
      after = wrote == statementsThatWrote ? before : Census.of(handle);
    }
    // Once for each consultation that ends.
    if (backupWanted.get() == Backups.Occasion.CHANGED) {
      live.file.compactBriefly();
    }
    Seal.set(live.file, after);
  }

  private Handle open(LiveFile live) {
    if (jdbi == null) {
      jdbi =
          live.file
              .writable()
              .setSqlLogger(
                  new SqlLogger() {
                    @Override
                    public void logBeforeExecution(StatementContext statement) {
                      if (!statement.getRawSql().matches("(?is)\\W*select.*")) {
                        statementsThatWrote++;
                      }
                    }
                  });
    }
    return jdbi.open();
  }

  private <T> void run(Job<T> job, Handle handle) {
    try {
      job.result()
          .complete(
              handle.inTransaction(
                  _ -> {
                    long wrote = statementsThatWrote;
                    T result = job.work().apply(handle);
                    if (wrote != statementsThatWrote) {
                      handle.execute("update revision set number = number + 1");
                    }
                    return result;
                  }));
    } catch (InputException | LimitException refusal) {
      job.result().completeExceptionally(refusal);
    }
  }

  /** Finishes the transactions in hand. Other work stops at its next one, and is waited for. */
  @Override
  public void close() {
    thread.shutdown();
    while (!thread.isTerminated() || uses.get() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
  }
}
