package dev.consilium.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOSupplier;

/** A copy of the database in use that has yet to be read back, and what it should hold. */
record Snapshot(DatabaseFile copy, Census census) {
  private static final long BYTES_PER_TURN = 4 << 20;

  static Snapshot atOnce(IOSupplier<Closeable> storeLock, LiveFile live, ScratchFiles scratch)
      throws IOException {
    try (Closeable _ = storeLock.get()) {
      Census census = live.prepare();
      return new Snapshot(scratch.copyOf(live.file.path()), census);
    }
  }

  /** Holds the lock only for moments. Empty if the database is used in between, or on a stop. */
  static Optional<Snapshot> inTurns(
      IOSupplier<Closeable> storeLock, LiveFile live, ScratchFiles scratch, BooleanSupplier stop)
      throws IOException {
    Seal first;
    try (Closeable _ = storeLock.get()) {
      first = Seal.now(live.file, live.prepare());
    }
    DatabaseFile copy = scratch.next();
    try (FileChannel into =
        FileChannel.open(copy.path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      while (!stop.getAsBoolean()) {
        try (Closeable _ = storeLock.get()) {
          if (!first.equals(Seal.now(live.file, live.prepare()))) {
            break;
          }
          // Closing a channel would release H2's lock on the file, so none outlasts a turn.
          try (FileChannel from = FileChannel.open(live.file.path())) {
            if (from.transferTo(into.size(), BYTES_PER_TURN, into) == 0) {
              return Optional.of(new Snapshot(copy, first.census()));
            }
          }
        }
        // The lock between processes is not fair.
        LockSupport.parkNanos(1_000_000);
      }
    }
    Files.delete(copy.path());
    return Optional.empty();
  }
}
