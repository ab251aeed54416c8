package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.jdbi.v3.core.Handle;

/**
 * The H2 file, shared between processes without a server: it is open only while there is work, and
 * under a lock on a separate file.
 */
public final class Database implements AutoCloseable {
  /** Work on the store's files that is under way. */
  public interface Use extends AutoCloseable {
    @Override
    void close();
  }

  private final StoreFolder folder;
  private final DailyCopy dailyCopy;
  private final Transactions transactions;

  /** Counts the work on the store's files that runs on other threads than the store's. */
  private final AtomicInteger uses = new AtomicInteger();

  public Database(Home home) {
    folder = new StoreFolder(home);
    dailyCopy = new DailyCopy(folder);
    transactions = new Transactions(folder, dailyCopy);
  }

  /** Where the store is, whether or not it exists yet. */
  Path place() {
    return folder.place();
  }

  Path folder() {
    return folder.path();
  }

  /** Runs {@code work} in a transaction and waits for it, even if this thread is interrupted. */
  <T> T transaction(Function<Handle, T> work) {
    try {
      return transactions.submit(work).join();
    } catch (CompletionException e) {
      throw StoreException.explaining(requireNonNullElse(e.getCause(), e), place());
    }
  }

  /** A transaction that changes what lists show. */
  <T> T update(Function<Handle, T> work) {
    return transaction(
        handle -> {
          T result = work.apply(handle);
          folder.announceChange();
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

  /** Starts opening the file, for a caller that will need it shortly. */
  public void warmUp() {
    var _ = transactions.submit(_ -> true);
  }

  /** Once the file is next closed. */
  void backUpSoon(Backups.Occasion occasion) {
    transactions.backUpSoon(occasion);
  }

  /** Makes {@link #close} wait until the result is closed, and refuses once that has begun. */
  public Use use() {
    uses.incrementAndGet();
    if (transactions.isStopping()) {
      uses.decrementAndGet();
      throw Transactions.closing();
    }
    return uses::decrementAndGet;
  }

  /** Keeps the file closed, for work on the files themselves. No transaction can run meanwhile. */
  Closeable lock() throws IOException {
    return folder.lock();
  }

  /** For long work on the backups, one at a time, while others go on using the database. */
  <T> T withCopies(IOFunction<ScratchFiles, T> work) {
    try (Use _ = use();
        Closeable _ = FileLocks.acquire(folder.copiesLock());
        ScratchFiles scratch = ScratchFiles.underCopiesLock(folder())) {
      return work.apply(scratch);
    } catch (IOException | RuntimeException e) {
      throw StoreException.explaining(e, place());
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
      throw StoreException.explaining(e, place());
    }
  }

  /** Who has long been keeping this process waiting for the store or the tally. */
  public Optional<String> waitingFor() {
    return FileLocks.longWaitIn(place())
        .or(() -> FileLocks.longWaitIn(place().resolveSibling("spending")));
  }

  /** Differs whenever any process has written. Reading it does not open the database. */
  public String version() {
    return folder.version();
  }

  /** Finishes the transactions in hand. Other work stops at its next one, and is waited for. */
  @Override
  public void close() {
    transactions.stop();
    while (!transactions.hasStopped() || uses.get() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
    dailyCopy.close();
  }
}
