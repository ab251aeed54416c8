package dev.consilium.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the database in use sound and in the current format. It only ever exists whole: it is
 * created, migrated and compacted as a draft. Used under the store's lock, with the file closed.
 */
final class LiveFile {
  private static final Logger LOG = LoggerFactory.getLogger(LiveFile.class);

  final DatabaseFile file;
  private final Path sessions;
  private final Backups backups;
  private final SetAside setAside;

  LiveFile(Path sessions) {
    this.sessions = sessions;
    file = new DatabaseFile(sessions.resolve("consilium" + DatabaseFile.SUFFIX));
    backups = new Backups(sessions);
    setAside = new SetAside(sessions);
  }

  /** Makes it ready to open, and returns what it holds. A newer format is refused untouched. */
  Census prepare() throws IOException {
    Optional<Seal> seal = Seal.of(file);
    if (file.exists() && seal.isPresent() && seal.get().fits(file)) {
      return seal.get().census();
    }
    if (file.exists()) {
      var _ = setAsideIfDamaged();
    } else if (seal.isPresent() || (!setAside.isPending() && !backups.daily().isEmpty())) {
      setAside("it is missing");
    }
    if (!file.exists()) {
      try (ScratchFiles scratch = ScratchFiles.underStoreLock(sessions)) {
        scratch.empty(Formats.CURRENT).replace(file.path());
      }
    }
    // Opened for writing, which settles whatever a crash left unfinished.
    Census census = file.writable().withHandle(Census::of);
    Seal.set(file, census);
    return census;
  }

  /** Reads all of it back, and migrates it if it is sound but old. */
  boolean setAsideIfDamaged() throws IOException {
    try (ScratchFiles scratch = ScratchFiles.underStoreLock(sessions)) {
      // H2 can fail to open a file and yet keep it locked, so it is given only copies.
      DatabaseFile copy = scratch.copyOf(file.path());
      int format;
      try {
        format = check(copy, scratch);
      } catch (Damaged _) {
        // A transaction that a crash left open can be settled only with write access.
        DatabaseFile settled = scratch.copyOf(file.path());
        var _ = Damaged.ifUnreadable(() -> settled.writable().withHandle(Formats::of));
        format = check(settled, scratch);
        copy = settled;
      }
      if (format < Formats.CURRENT) {
        migrate(copy, format, scratch);
      }
      return false;
    } catch (Damaged e) {
      setAside("" + e.getMessage());
      return true;
    }
  }

  /** Returns its format. */
  private int check(DatabaseFile copy, ScratchFiles scratch) throws IOException {
    Census census = Damaged.ifUnreadable(() -> copy.read(ReadBack::thoroughly));
    Optional<Seal> seal = Seal.of(file);
    if (seal.isPresent()) {
      census.requireNothingLostSince(seal.get().census());
    } else if (!setAside.isPending()) {
      Damaged.unless(census.events() >= backups.newestEvents(scratch), "its backup holds more");
    }
    return copy.read(Formats::of);
  }

  private void migrate(DatabaseFile old, int format, ScratchFiles scratch) throws IOException {
    DatabaseFile draft = scratch.copyOf(old.path());
    Formats.migrate(draft, Formats.CURRENT);
    draft.compact();
    var _ = Damaged.ifUnreadable(() -> draft.read(ReadBack::thoroughly));
    backups.keepBeforeMigration(old, format);
    draft.replace(file.path());
  }

  private void setAside(String why) throws IOException {
    LOG.error("The database is being set aside as damaged: {}", why);
    setAside.take(file, backups.recent());
  }

  /**
   * Puts a compacted copy, which has been read back, in the file's place, unless anything has been
   * written since it was taken.
   */
  boolean replaceIfUnchanged(Snapshot compacted) throws IOException {
    boolean unchanged = prepare().equals(compacted.census());
    if (unchanged) {
      compacted.copy().replace(file.path());
      Seal.set(file, compacted.census());
    }
    return unchanged;
  }

  /** {@code copy} has been read back. */
  Backups.Outcome keepAsBackup(DatabaseFile copy) throws IOException {
    var _ = prepare();
    if (file.isSmall()) {
      // It has shrunk meanwhile, so no backup of recent changes would make up for an old copy.
      return backUp(Backups.Occasion.CHANGED);
    }
    try (ScratchFiles scratch = ScratchFiles.underStoreLock(sessions)) {
      if (!setAside.isPending()) {
        backups.keepWhole(copy, file, scratch);
      }
      return Backups.Outcome.DONE;
    } catch (Damaged e) {
      return explain(e);
    }
  }

  /** A backup that fails costs nothing but itself. */
  Backups.Outcome backUp(Backups.Occasion occasion) {
    try {
      try {
        return backups.refresh(file, prepare(), occasion, setAside.isPending());
      } catch (Damaged e) {
        return explain(e);
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("No backup was made: {}", StoreException.detail(e));
      return Backups.Outcome.DONE;
    }
  }

  /** Finds out whether this file is why a backup could not be read back. */
  Backups.Outcome explain(Damaged failure) throws IOException {
    LOG.warn("No backup was made: {}", failure.getMessage());
    return file.exists() && setAsideIfDamaged()
        ? Backups.Outcome.DAMAGE_FOUND
        : Backups.Outcome.DONE;
  }
}
