package dev.consilium.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;

/** Rewrites the database in use so that no trace of deleted rows is left in it. */
record Compaction(Database database, ScratchFiles scratch) {
  /** Returns a twin of the new file, or nothing if the old one proved damaged. */
  Optional<DatabaseFile> run() throws IOException {
    try {
      // Others may use the database meanwhile. If they write, it is done again while they wait.
      Optional<DatabaseFile> twin = attempt(database::lock);
      if (twin.isPresent()) {
        return twin;
      }
      try (Closeable _ = database.lock()) {
        return Optional.of(attempt(() -> () -> {}).orElseThrow());
      }
    } catch (Damaged e) {
      try (Closeable _ = database.lock()) {
        if (!new LiveFile(database.folder()).setAsideIfDamaged()) {
          throw e;
        }
        return Optional.empty();
      }
    }
  }

  private Optional<DatabaseFile> attempt(IOSupplier<Closeable> storeLock) throws IOException {
    LiveFile live = new LiveFile(database.folder());
    Snapshot draft = Snapshot.atOnce(storeLock, live, scratch);
    var _ =
        Damaged.ifUnreadable(
            () -> {
              draft.copy().compact();
              ReadBack.whole(draft.copy()).requireNothingLostSince(draft.census());
              return draft;
            });
    draft.copy().force();
    DatabaseFile twin = scratch.copyOf(draft.copy().path());
    twin.force();
    Damaged.unless(Files.mismatch(draft.copy().path(), twin.path()) < 0, "its copy differs");
    try (Closeable _ = storeLock.get()) {
      if (live.replaceIfUnchanged(draft)) {
        return Optional.of(twin);
      }
    }
    Files.delete(draft.copy().path());
    Files.delete(twin.path());
    return Optional.empty();
  }
}
