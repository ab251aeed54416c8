package dev.consilium.store;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.consilium.sessions.Decision;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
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
    return inOrder(read(handle -> listed(handle, "")));
  }

  private static List<Session> inOrder(List<Listed> rows) {
    return rows.stream().collect(groupingBy(row -> row.entry().session())).values().stream()
        .map(SessionStore::session)
        .sorted(
            comparing(Session::pinned)
                .thenComparing(session -> session.latest().startedAt())
                .reversed())
        .toList();
  }

  /** In the order of a list, each with its best match in place of its latest turn. */
  public List<Session> search(String words, SearchIndex index) {
    // One transaction, since opening a large file takes longer than the search.
    record Listing(List<Listed> rows, long lastEvent) {}
    Listing all = read(handle -> new Listing(listed(handle, ""), Rows.lastEvent(handle)));
    Map<String, Entry> entries =
        all.rows().stream().map(Listed::entry).collect(toMap(Entry::id, entry -> entry));
    Map<String, Entry> matches = new HashMap<>();
    index.search(words, all.lastEvent()).stream()
        .filter(entries::containsKey)
        .map(entries::get)
        .forEach(entry -> matches.putIfAbsent(entry.session(), entry));
    return inOrder(all.rows()).stream()
        .filter(
            session ->
                matches.containsKey(session.id())
                    || Strings.CI.contains(session.title(), words.strip()))
        .map(session -> session.withLatest(matches.getOrDefault(session.id(), session.latest())))
        .toList();
  }

  public Optional<Session> find(String idOrName) {
    return read(
        handle ->
            Rows.sessionId(handle, idOrName)
                .flatMap(id -> inOrder(listed(handle, "and s.id = ?", id)).stream().findFirst()));
  }

  /** An entry, with what a list shows of its session. */
  private record Listed(String sessionTitle, boolean isNamed, boolean pinned, Entry entry) {}

  private static List<Listed> listed(Handle handle, String condition, Object... arguments) {
    return handle
        .select(
            "select s.title session_title, s.name_key is not null named, s.pinned, "
                + Rows.ENTRY
                + Rows.VISIBLE
                + condition,
            arguments)
        .map(
            (row, context) ->
                new Listed(
                    row.getString("session_title"),
                    row.getBoolean("named"),
                    row.getBoolean("pinned"),
                    Rows.TO_ENTRY.map(row, context)))
        .list();
  }

  private static Session session(List<Listed> rows) {
    Listed any = rows.getFirst();
    List<Entry> turns =
        rows.stream().map(Listed::entry).sorted(comparing(Entry::startedAt)).toList();
    String title =
        any.isNamed()
            ? any.sessionTitle()
            : StringUtils.defaultIfEmpty(turns.getFirst().gist().title(), any.sessionTitle());
    return new Session(
        any.entry().session(),
        title,
        any.isNamed(),
        any.pinned(),
        turns.size(),
        turns.getLast(),
        Decision.deciding(turns, Entry::gist).orElse(null));
  }

  /**
   * The one session that a list shows with this title. No run is filed by it, since a model chose
   * it.
   */
  public Optional<Session> titled(String title) {
    List<Session> found =
        list().stream()
            .filter(session -> Rows.nameKey(session.title()).equals(Rows.nameKey(title)))
            .toList();
    return found.stream().findFirst().filter(_ -> found.size() == 1);
  }

  /** Oldest first. */
  public List<Entry> entries(String session) {
    return read(handle -> Rows.entries(handle, "and s.id = ? order by e.started_at", session));
  }

  /** Newest first. */
  public List<Entry> entries() {
    return read(handle -> Rows.entries(handle, "order by e.started_at desc"));
  }

  Optional<Entry> entry(String id) {
    return read(handle -> Rows.entries(handle, "and e.id = ?", id).stream().findFirst());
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
    change(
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
    change(handle -> Rows.updateSession(handle, session, "pinned = ?", pinned));
  }

  private void change(Consumer<Handle> work) {
    database.write(work.andThen(_ -> database.backUpSoon(Backups.Occasion.CHANGED)));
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
          new Tombstones(database.folder()).add(handle, session);
          Rows.updateSession(handle, session, "deleted_at = ?", Instant.now());
        });
  }

  public void restore(String session) {
    change(
        handle -> {
          if (!Rows.updateSession(handle, session, "deleted_at = null")) {
            throw new InputException("It is too late to bring that session back.");
          }
          new Tombstones(database.folder()).remove(session);
        });
  }

  public Set<String> references() {
    return database.transaction(Rows::references);
  }
}
