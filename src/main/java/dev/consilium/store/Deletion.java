package dev.consilium.store;

import dev.consilium.attachments.Blobs;
import dev.consilium.support.InputException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the hidden sessions that are due, and has each {@link Purge purged}. */
public final class Deletion {
  private static final Logger LOG = LoggerFactory.getLogger(Deletion.class);

  private final Database database;
  private final SearchIndex index;
  private final Blobs blobs;

  public Deletion(Database database, SearchIndex index, Blobs blobs) {
    this.database = database;
    this.index = index;
    this.blobs = blobs;
  }

  /** Finishes with the sessions that were hidden before {@code time}, as a crash leaves them. */
  public void finishOlderThan(Instant time) {
    Set<String> due = new HashSet<>(new Tombstones(database.folder()).before(time));
    due.addAll(
        database.transaction(
            handle ->
                handle
                    .select("select id from session where deleted_at <= ?", time)
                    .mapTo(String.class)
                    .list()));
    due.forEach(this::finish);
  }

  /** As {@link #finishOlderThan}, but opens no database unless a tombstone calls for it. */
  public void finishAbandonedBefore(Instant time) {
    try {
      new Tombstones(database.place()).before(time).forEach(this::finish);
    } catch (StoreException | InputException e) {
      LOG.warn("An earlier deletion could not be finished: {}", e.getMessage());
    }
  }

  /** It does nothing if the session was brought back, or is gone already. */
  public void finish(String session) {
    var _ =
        database.withCopies(
            scratch -> {
              new Purge(database, index, blobs, session, scratch).run();
              return true;
            });
  }
}
