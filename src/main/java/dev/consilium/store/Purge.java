package dev.consilium.store;

import dev.consilium.attachments.Blobs;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jdbi.v3.core.Handle;

/** Removes a hidden session from every file that held any of it, and keeps those files. */
final class Purge {
  /** Each takes a pass over the file. */
  private static final int MOST_IDS_SOUGHT = 12;

  private final Database database;
  private final SearchIndex index;
  private final Blobs blobs;
  private final String session;
  private final ScratchFiles scratch;
  private final Tombstones tombstones;
  private final Backups backups;
  private final SetAside setAside;
  private final Set<Path> scrubbed = ConcurrentHashMap.newKeySet();

  /** After damage, a copy may be all that still refers to an attachment. */
  private final Set<String> stillUsed = ConcurrentHashMap.newKeySet();

  private boolean isResumed = true;

  Purge(Database database, SearchIndex index, Blobs blobs, String session, ScratchFiles scratch) {
    this.database = database;
    this.index = index;
    this.blobs = blobs;
    this.session = session;
    this.scratch = scratch;
    tombstones = new Tombstones(database.folder());
    backups = new Backups(database.folder());
    setAside = new SetAside(database.folder());
  }

  /** The tombstone goes last, so that a purge that is cut short is found and finished later. */
  void run() throws IOException {
    if (!database.transaction(this::deleteIfHidden)) {
      return;
    }
    Optional<DatabaseFile> compacted = new Compaction(database, scratch).run();
    try (Closeable _ = database.lock()) {
      if (compacted.isPresent() && !setAside.isPending() && !compacted.get().isSmall()) {
        // It takes the place of today's backup, which then need not be rewritten.
        var _ = new LiveFile(database.folder()).keepAsBackup(compacted.get());
        if (!compacted.get().exists()) {
          scrubbed.add(backups.today());
        }
      }
      setAside.discardRestored();
      // What a crash could leave behind in format 1.
      for (String draft : List.of("migrating.mv.db", "restoring.mv.db", "backups/copying")) {
        Files.deleteIfExists(database.folder().resolve(draft));
      }
    }
    // Others may go on meanwhile, so this looks again until nothing is left.
    for (List<Path> left = unscrubbed(); !left.isEmpty(); left = unscrubbed()) {
      // Sound copies go first: they know entries that a damaged file can no longer place.
      left.parallelStream()
          .filter(copy -> !SetAside.isDamagedFile(copy))
          .forEach(copy -> Uncheck.accept(this::scrub, copy));
      left.stream()
          .filter(SetAside::isDamagedFile)
          .forEach(copy -> Uncheck.accept(this::scrub, copy));
    }
    index.forget(tombstones.entries(session));
    database.write(
        handle -> {
          stillUsed.addAll(Rows.references(handle));
          blobs.delete(
              tombstones.attachments(session).stream()
                  .filter(hash -> !stillUsed.contains(hash))
                  .toList());
          tombstones.remove(session);
        });
  }

  private boolean deleteIfHidden(Handle handle) {
    Optional<EntryRows.Owner> owner = EntryRows.owner(handle, session);
    if (owner.isPresent() && owner.get().deletedAt() == null) {
      tombstones.remove(session);
    } else if (owner.isPresent()) {
      isResumed = false;
      deleteRows(handle);
    }
    return tombstones.has(session);
  }

  /** One by one, since what was saved from a damaged file has rows with nothing above them. */
  private void deleteRows(Handle handle) {
    tombstones.add(handle, session);
    for (String entry : tombstones.entries(session)) {
      handle.execute("delete from event where entry_id = ?", entry);
      handle.execute("delete from reference where entry_id = ?", entry);
      handle.execute("delete from entry where id = ?", entry);
    }
    handle.execute("delete from session where id = ?", session);
  }

  private List<Path> unscrubbed() throws IOException {
    try (Closeable _ = database.lock()) {
      return Stream.of(List.of(backups.recent()), backups.daily(), setAside.files())
          .flatMap(List::stream)
          .filter(copy -> Files.exists(copy) && !scrubbed.contains(copy))
          .toList();
    }
  }

  /** The slow part is outside the store's lock, and counts only if the copy has not changed. */
  private void scrub(Path copy) throws IOException {
    FileTime made;
    DatabaseFile draft;
    try (Closeable _ = database.lock()) {
      if (!Files.exists(copy)) {
        return;
      }
      made = Files.getLastModifiedTime(copy);
      draft = scratch.copyOf(copy);
    }
    if (!SetAside.isDamagedFile(copy) && neverHeldIt(draft)) {
      scrubbed.add(copy);
      Files.delete(draft.path());
      return;
    }
    Optional<DatabaseFile> clean = cleaned(draft, SetAside.isDamagedFile(copy));
    try (Closeable _ = database.lock()) {
      if (Files.exists(copy) && Files.getLastModifiedTime(copy).equals(made)) {
        if (clean.isPresent()) {
          Files.setLastModifiedTime(clean.get().path(), made);
          clean.get().replace(copy);
        } else {
          Files.delete(copy);
        }
        scrubbed.add(copy);
      }
    }
    Files.deleteIfExists(draft.path());
  }

  /**
   * Spares rewriting a large backup from before the session began. Each of its rows has one of
   * these ids, and the bytes show rows that a query would not. A backup that was made while an
   * earlier purge lay unfinished may have scraps without one.
   */
  private boolean neverHeldIt(DatabaseFile copy) throws IOException {
    List<String> ids =
        Stream.concat(Stream.of(session), tombstones.entries(session).stream()).toList();
    if (isResumed || copy.isSmall() || ids.size() > MOST_IDS_SOUGHT || copy.holdsAny(ids)) {
      return false;
    }
    try {
      stillUsed.addAll(Damaged.ifUnreadable(() -> copy.read(Rows::references)));
      return true;
    } catch (Damaged _) {
      return false;
    }
  }

  /** Nobody can say what an unreadable part holds, so only the readable rows are kept. */
  private Optional<DatabaseFile> cleaned(DatabaseFile draft, boolean damaged) throws IOException {
    if (!damaged) {
      DatabaseFile attempt = scratch.copyOf(draft.path());
      try {
        return Optional.of(Damaged.ifUnreadable(() -> withoutSession(attempt)));
      } catch (Damaged _) {
        Files.deleteIfExists(attempt.path());
      }
    }
    return Salvage.of(draft.path(), scratch).map(this::withoutSession);
  }

  private DatabaseFile withoutSession(DatabaseFile draft) {
    // H2 would take an unreadable file for a new one if it could write to it.
    var _ = draft.read(Formats::of);
    Census expected;
    try (Handle handle = draft.open()) {
      handle.useTransaction(this::deleteRows);
      stillUsed.addAll(Rows.references(handle));
      expected = Census.of(handle);
    }
    draft.compact();
    ReadBack.rows(draft).requireNothingLostSince(expected);
    return draft;
  }
}
