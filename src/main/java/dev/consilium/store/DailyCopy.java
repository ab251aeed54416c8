package dev.consilium.store;

import dev.consilium.support.FileLocks;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the whole backup of a large database on a thread of its own, so that no request waits for
 * it. Closing gives it up, unless the other backups cannot do without it.
 */
final class DailyCopy {
  private static final Logger LOG = LoggerFactory.getLogger(DailyCopy.class);

  /** Lets a run's first requests leave, and a busy database come to rest. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final StoreFolder folder;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("backup").daemon().factory());
  private final CountDownLatch closing = new CountDownLatch(1);

  /** Changed under the store's lock. */
  private volatile boolean owed;

  private volatile Runnable cancelReading = () -> {};

  DailyCopy(StoreFolder folder) {
    this.folder = folder;
  }

  /** Does what a backup has left to do. It is called under the store's lock. */
  void follow(Backups.Outcome outcome) {
    owed |= outcome == Backups.Outcome.COPY_OWED;
    switch (outcome) {
      case COPY_DUE, COPY_OWED -> thread.execute(this::attempt);
      case DAMAGE_FOUND -> folder.announceChange();
      case DONE -> {}
    }
  }

  private boolean isClosing() {
    return closing.getCount() == 0;
  }

  private boolean isGivenUp() {
    return isClosing() && !owed;
  }

  /** A backup that fails costs nothing but itself. */
  private void attempt() {
    try {
      pause();
      if (isGivenUp()) {
        return;
      }
      try (Closeable turn =
          owed ? FileLocks.acquire(folder.copiesLock()) : FileLocks.ifFree(folder.copiesLock())) {
        if (turn != null) {
          copyIfWanted();
        }
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      LOG.warn("No backup was made: {}", StoreException.detail(e));
    }
  }

  private void pause() throws InterruptedException {
    var _ = closing.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void copyIfWanted() throws IOException, InterruptedException {
    LiveFile live = new LiveFile(folder.path());
    Backups backups = new Backups(folder.path());
    try (ScratchFiles scratch = ScratchFiles.underCopiesLock(folder.path())) {
      // Another process may have made it meanwhile.
      while (!isGivenUp() && (owed || backups.isCopyDue())) {
        Optional<Snapshot> taken =
            isClosing()
                ? Optional.of(Snapshot.atOnce(folder::lock, live, scratch))
                : Snapshot.inTurns(folder::lock, live, scratch, this::isClosing);
        if (taken.isPresent()) {
          readBack(taken.get());
          taken.get().copy().force();
          try (Closeable _ = folder.lock()) {
            owed = false;
            follow(live.keepAsBackup(taken.get().copy()));
          }
          return;
        }
        pause();
      }
    } catch (Damaged e) {
      if (!isGivenUp()) {
        try (Closeable _ = folder.lock()) {
          owed = false;
          follow(live.explain(e));
        }
      }
    }
  }

  private void readBack(Snapshot snapshot) {
    ReadBack.whole(snapshot.copy(), handle -> cancelReading = DatabaseFile.canceller(handle))
        .requireNothingLostSince(snapshot.census());
  }

  /** No backup may be asked for from now on. */
  void close() {
    closing.countDown();
    thread.shutdown();
    while (!thread.isTerminated()) {
      if (isGivenUp()) {
        cancelReading.run();
      }
      LockSupport.parkNanos(1_000_000);
    }
  }
}
