package dev.consilium.store;

import dev.consilium.run.Journal;
import dev.consilium.run.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A journal that lets its consultation go on while the database cannot be written. */
final class Backlog<E, S> implements Journal<E, S> {
  private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

  private final Database database;
  private final Claims claims;
  private final String id;
  private final Consumer<Handle> insertEntry;
  private final Function<S, Rows.Standing> standing;
  private final List<E> unsaved = new ArrayList<>();
  private int saved;
  private boolean troubled;

  /** {@code saved} events are stored already; if none is, {@code insertEntry} files the first. */
  Backlog(
      Database database,
      String id,
      int saved,
      Consumer<Handle> insertEntry,
      Function<S, Rows.Standing> standing) {
    this.database = database;
    this.id = id;
    this.saved = saved;
    this.insertEntry = insertEntry;
    this.standing = standing;
    claims = new Claims(database);
  }

  @Override
  public Optional<String> append(List<E> events, S state) {
    unsaved.addAll(events);
    Rows.Standing now = standing.apply(state);
    try {
      database.write(handle -> write(handle, now));
      saved += unsaved.size();
      unsaved.clear();
      troubled = false;
      return Optional.empty();
    } catch (StoreException e) {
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

  private void write(Handle handle, Rows.Standing now) {
    // A commit that seemed to fail may have reached the disk, so after trouble we look.
    int stored = troubled ? Rows.count(handle, id) : saved;
    if (stored < saved) {
      throw new IllegalStateException("the earlier part of " + id + " is no longer there");
    }
    if (stored == 0) {
      insertEntry.accept(handle);
      claims.claim(id);
    }
    Rows.append(
        handle, id, unsaved.subList(Math.min(stored - saved, unsaved.size()), unsaved.size()), now);
    if (now.status() != Status.RUNNING) {
      claims.release(id);
      database.backUpSoon();
    }
  }
}
