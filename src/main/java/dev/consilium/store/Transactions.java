package dev.consilium.store;

import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions in order, on one thread that is never interrupted. The file is open only while
 * there are any, and is then sealed and backed up.
 */
final class Transactions {
  private static final Duration LINGER = Duration.ofMillis(15);
  private static final Duration LONGEST_TURN = Duration.ofMillis(300);
  private static final Pattern QUERY = Pattern.compile("(?i)\\W*select");

  private record Job<T>(Function<Handle, T> work, CompletableFuture<T> result) {}

  private final StoreFolder folder;
  private final DailyCopy dailyCopy;
  private final BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("store").daemon().factory());
  private final AtomicReference<Backups.Occasion> backupWanted =
      new AtomicReference<>(Backups.Occasion.NONE);

  // These belong to the store's thread.
  private @Nullable Jdbi jdbi;
  private long statementsThatWrote;
  private @Nullable Job<?> current;

  Transactions(StoreFolder folder, DailyCopy dailyCopy) {
    this.folder = folder;
    this.dailyCopy = dailyCopy;
  }

  void backUpSoon(Backups.Occasion occasion) {
    backupWanted.accumulateAndGet(occasion, ObjectUtils::max);
  }

  /** Takes no more, and finishes those in hand. */
  void stop() {
    thread.shutdown();
  }

  boolean isStopping() {
    return thread.isShutdown();
  }

  boolean hasStopped() {
    return thread.isTerminated();
  }

  static InputException closing() {
    return new InputException("Consilium is closing.");
  }

  <T> CompletableFuture<T> submit(Function<Handle, T> work) {
    Job<T> job = new Job<>(work, new CompletableFuture<>());
    try {
      jobs.add(job);
      thread.execute(this::takeTurn);
    } catch (RejectedExecutionException _) {
      job.result().completeExceptionally(closing());
    }
    return job.result();
  }

  private void takeTurn() {
    current = jobs.poll();
    if (current == null) {
      return;
    }
    try (Closeable _ = folder.lock()) {
      LiveFile live = new LiveFile(folder.path());
      Census before = live.prepare();
      try {
        serve(live, before);
      } catch (RuntimeException | AssertionError | VirtualMachineError e) {
        // A mistake of ours looks just like damage, so only reading everything back can tell.
        if (!Damaged.mayExplain(e) || !live.setAsideIfDamaged()) {
          throw e;
        }
        folder.announceChange();
        serve(live, live.prepare());
      }
      Backups.Occasion occasion = backupWanted.getAndSet(Backups.Occasion.NONE);
      if (occasion != Backups.Occasion.NONE) {
        dailyCopy.follow(live.backUp(occasion));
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
                      if (!QUERY.matcher(statement.getRawSql()).lookingAt()) {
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
}
