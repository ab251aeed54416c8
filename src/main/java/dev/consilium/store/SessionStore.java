package dev.consilium.store;

import static java.util.Comparator.comparing;

import dev.consilium.attachments.Blobs;
import dev.consilium.run.Entry;
import dev.consilium.run.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Sessions, and the list of what is in them. */
public final class SessionStore {
  private final Database database;
  private final List<EventStore<?, ?>> stores;

  public SessionStore(Database database) {
    this.database = database;
    stores = List.of(EventStore.ofRuns(database), EventStore.ofRooms(database));
  }

  private <T> T read(Function<Handle, T> query) {
    return database.transaction(
        handle -> {
          stores.forEach(store -> store.closeAbandoned(handle));
          return query.apply(handle);
        });
  }

  /** Pinned first, then the most recently used. */
  public List<Session> list() {
    return read(
        handle ->
            sessions(handle, "").stream()
                .sorted(
                    comparing(Session::pinned)
                        .thenComparing(session -> session.latest().startedAt())
                        .reversed())
                .toList());
  }

  public Optional<Session> find(String idOrName) {
    return read(
        handle ->
            Rows.sessionId(handle, idOrName)
                .flatMap(id -> sessions(handle, "and s.id = ?", id).stream().findFirst()));
  }

  private static List<Session> sessions(Handle handle, String condition, Object... arguments) {
    Map<String, Session> sessions = new HashMap<>();
    handle
        .select(
            "select e.*, s.title session_title, s.pinned from entry e join session s on s.id = e.session_id where s.deleted_at is null "
                + condition,
            arguments)
        .map(
            (row, _) ->
                new Session(
                    row.getString("session_id"),
                    row.getString("session_title"),
                    row.getBoolean("pinned"),
                    1,
                    Rows.entry(row)))
        .forEach(
            session ->
                sessions.merge(
                    session.id(),
                    session,
                    (one, other) ->
                        new Session(
                            one.id(),
                            one.title(),
                            one.pinned(),
                            one.turns() + 1,
                            Collections.max(
                                List.of(one.latest(), other.latest()),
                                comparing(Entry::startedAt)))));
    return List.copyOf(sessions.values());
  }

  /** Oldest first. */
  public List<Entry> entries(String session) {
    return read(handle -> Rows.entries(handle, "and s.id = ? order by e.started_at", session));
  }

  /** Newest first. */
  public List<Entry> entries() {
    return read(handle -> Rows.entries(handle, "order by e.started_at desc"));
  }

  /** Those of {@code ids} that exist, in the same order. */
  public List<Entry> entries(List<String> ids) {
    return read(
        handle ->
            ids.stream().flatMap(id -> Rows.entries(handle, "and e.id = ?", id).stream()).toList());
  }

  public List<Entry> linksTo(String id) {
    return read(
        handle ->
            Rows.entries(
                handle,
                "and e.id in (select entry_id from reference where target = ?) order by e.started_at",
                id));
  }

  public void rename(String session, String name) {
    database.write(
        handle -> {
          if (handle
              .select(
                  "select id from session where name_key = ? and id <> ? and deleted_at is null",
                  Rows.nameKey(name),
                  session)
              .mapTo(String.class)
              .findFirst()
              .isPresent()) {
            throw new InputException(
                "Another session is already called \""
                    + Words.excerpt(name, 60)
                    + "\": choose another name.");
          }
          Rows.name(handle, session, name);
        });
  }

  public void pin(String session, boolean pinned) {
    database.write(
        handle -> handle.execute("update session set pinned = ? where id = ?", pinned, session));
  }

  /** Hides a session until it is restored or purged. */
  public void hide(String session) {
    database.write(
        handle -> {
          stores.forEach(store -> store.closeAbandoned(handle));
          if (!Rows.entries(handle, "and s.id = ? and e.status = 'RUNNING'", session).isEmpty()) {
            throw new InputException(
                "That session has a consultation going: stop it before deleting the session.");
          }
          handle.execute("update session set deleted_at = ? where id = ?", Instant.now(), session);
        });
  }

  public void restore(String session) {
    database.write(
        handle -> {
          if (handle.execute("update session set deleted_at = null where id = ?", session) == 0) {
            throw new InputException("It is too late to bring that session back.");
          }
        });
  }

  /** The sessions that were hidden before {@code time}. */
  public List<String> hiddenBefore(Instant time) {
    return database.transaction(
        handle ->
            handle
                .select("select id from session where deleted_at <= ?", time)
                .mapTo(String.class)
                .list());
  }

  /** Removes a hidden session from every file that held any of it. */
  public void purge(String session, SearchIndex index, Blobs blobs) {
    String itsEntries =
        "select e.id from entry e join session s on s.id = e.session_id where s.id = :id and s.deleted_at is not null";
    List<String> entries =
        database.transaction(
            handle ->
                handle.createQuery(itsEntries).bind("id", session).mapTo(String.class).list());
    if (entries.isEmpty()) {
      return;
    }
    // The rows go last, so that a purge that is cut short is found and finished later.
    index.forget(entries);
    database.write(
        handle -> {
          blobs.delete(
              handle
                  .createQuery(
                      "select target from reference where length(target) = 64 group by target having every(entry_id in ("
                          + itsEntries
                          + "))")
                  .bind("id", session)
                  .mapTo(String.class)
                  .list());
          handle.execute("delete from session where id = ? and deleted_at is not null", session);
        });
    database.scrub();
  }

  public Set<String> references() {
    return database.transaction(
        handle -> handle.select("select distinct target from reference").mapTo(String.class).set());
  }
}
