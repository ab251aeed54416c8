package dev.consilium.store;

import dev.consilium.calls.Journal;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A journal that lets its consultation go on while the database cannot be written, and files it
 * again, whole, if the database is set aside under it.
 */
final class BufferedJournal<E, S> implements Journal<E, S> {
  private static final Logger LOG = LoggerFactory.getLogger(BufferedJournal.class);

  private final Database database;
  private final Claims claims;
  private final String id;
  private final Consumer<Handle> insertEntry;
  private final Function<S, Rows.Standing> standing;
  private final List<E> events;
  private @Nullable EntryRows filed;
  private boolean troubled;

  /** For a new entry, which {@code insertEntry} files. */
  BufferedJournal(
      Database database,
      String id,
      Consumer<Handle> insertEntry,
      Function<S, Rows.Standing> standing) {
    this.database = database;
    this.id = id;
    this.insertEntry = insertEntry;
    this.standing = standing;
    events = new ArrayList<>();
    claims = new Claims(database);
  }

  /** For an entry that is stored already. */
  BufferedJournal(
      Database database, EntryRows filed, List<E> stored, Function<S, Rows.Standing> standing) {
    this(database, filed.entry().id(), _ -> {}, standing);
    this.filed = filed;
    events.addAll(stored);
  }

  @Override
  public Optional<String> append(List<E> added, S state) {
    boolean opening = events.isEmpty();
    events.addAll(added);
    Rows.Standing now = standing.apply(state);
    try {
      filed = database.update(handle -> write(handle, now));
      troubled = false;
      return Optional.empty();
    } catch (StoreException | InputException e) {
      // Nothing has been paid for yet, so a refusal can still be the answer.
      if (opening && e instanceof InputException) {
        throw e;
      }
      if (!troubled) {
        LOG.warn("{} is going on in memory: {}", id, e.getMessage());
      }
      troubled = true;
      if (now.status() != Status.RUNNING) {
        claims.releaseQuietly(id);
      }
      return Optional.ofNullable(e.getMessage());
    }
  }

  private EntryRows write(Handle handle, Rows.Standing now) {
    // A commit that seemed to fail may have reached the disk, and the file may be a new one.
    int stored = EventRows.count(handle, id);
    if (stored == 0) {
      if (filed == null) {
        insertEntry.accept(handle);
      } else {
        filed.insert(handle, new Tombstones(database.folder()));
      }
      claims.claim(id);
      database.backUpSoon(Backups.Occasion.STARTED);
    }
    EventRows.append(
        handle, id, events.subList(Math.min(stored, events.size()), events.size()), now);
    if (now.status() != Status.RUNNING) {
      claims.release(id);
      database.backUpSoon(Backups.Occasion.CHANGED);
    }
    return filed == null ? EntryRows.read(handle, id) : filed;
  }
}
