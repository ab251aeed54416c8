package dev.consilium.store;

import dev.consilium.sessions.Damage;
import dev.consilium.sessions.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import org.jdbi.v3.core.Handle;

/**
 * Brings whatever can be read of a damaged database and its backups into the new one, beside what
 * has been stored since. It can be cut short and begun again.
 */
public final class Restoration {
  /** Few enough that others get their turn at the store in between. */
  private static final int ENTRIES_AT_ONCE = 50;

  private final Database database;

  public Restoration(Database database) {
    this.database = database;
  }

  /** It does not open the database. */
  public Optional<Damage> damage() {
    return new SetAside(database.place()).damage();
  }

  /** Reads all of the database back, and sets it aside if it is damaged. */
  public void check() {
    database.check();
  }

  public void decline() {
    var _ =
        database.withCopies(
            _ -> {
              try (Closeable _ = database.lock()) {
                new SetAside(database.folder()).decline();
                new LiveFile(database.folder()).backUp(Backups.Occasion.RESTORED);
              }
              return true;
            });
  }

  public Damage.Restored restore() {
    // Found first, since the files to read from depend on it.
    check();
    return database.withCopies(
        scratch -> {
          SetAside setAside = new SetAside(database.folder());
          if (!setAside.isPending()) {
            return new Damage.Restored(0, List.of());
          }
          List<Path> files = setAside.sources();
          List<Handle> sources = new ArrayList<>();
          Damage.Restored restored;
          try {
            for (Path file : files) {
              readable(file, scratch).map(DatabaseFile::openToRead).ifPresent(sources::add);
            }
            restored = merge(new Merge(sources, new Tombstones(database.folder())));
          } finally {
            sources.forEach(Handle::close);
          }
          try (Closeable _ = database.lock()) {
            // Otherwise the new database was damaged too meanwhile, and the offer stands.
            if (setAside.sources().equals(files)) {
              setAside.markRestored();
              new LiveFile(database.folder()).backUp(Backups.Occasion.RESTORED);
            }
          }
          return restored;
        });
  }

  /** A sound file in the current format, with all that can be read of {@code path}. */
  private static Optional<DatabaseFile> readable(Path path, ScratchFiles scratch)
      throws IOException {
    Optional<DatabaseFile> sound =
        SetAside.isDamagedFile(path)
            ? Optional.empty()
            : Optional.of(scratch.copyOf(path)).filter(Restoration::isSound);
    if (sound.isEmpty()) {
      sound = Salvage.of(path, scratch);
    }
    sound.ifPresent(draft -> Formats.migrate(draft, Formats.CURRENT));
    return sound;
  }

  private static boolean isSound(DatabaseFile file) {
    try {
      var _ = ReadBack.rows(file);
      return true;
    } catch (Damaged _) {
      return false;
    }
  }

  private Damage.Restored merge(Merge merge) {
    Set<String> sessions = new TreeSet<>();
    Set<String> incomplete = new TreeSet<>();
    for (List<String> ids :
        merge.entryIds().stream().gather(Gatherers.windowFixed(ENTRIES_AT_ONCE)).toList()) {
      database.write(
          into -> {
            for (String id : ids) {
              if (!merge.entry(into, id) || merge.lacksEnd(into, id)) {
                incomplete.add(id);
              }
              Rows.entries(into, "and e.id = ?", id).stream()
                  .map(Entry::session)
                  .forEach(sessions::add);
            }
          });
    }
    database.write(merge::ledger);
    return new Damage.Restored(sessions.size(), List.copyOf(incomplete));
  }
}
