package dev.consilium.store;

import dev.consilium.panel.steps.Recap;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Gist;
import dev.consilium.sessions.Origin;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.text.Normalizer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The SQL that runs, rooms and sessions share. Everything here runs inside a transaction. */
final class Rows {
  /** The columns of an {@link Entry}, from a table called {@code e}. */
  static final String ENTRY =
      "e.id, e.session_id, e.origin, e.title, e.status, e.headline, e.started_at, e.gist";

  static final RowMapper<Entry> TO_ENTRY =
      (row, _) ->
          new Entry(
              row.getString("id"),
              row.getString("session_id"),
              Origin.valueOf(row.getString("origin")),
              row.getString("title"),
              Status.valueOf(row.getString("status")),
              row.getString("headline"),
              row.getObject("started_at", Instant.class),
              gist(row.getString("gist")));
  static final String VISIBLE =
      " from entry e join session s on s.id = e.session_id where s.deleted_at is null ";

  private static final String REVISED = "revised = " + Census.REVISION;

  private Rows() {}

  private static Gist gist(String stored) {
    return stored.isEmpty() ? Gist.NONE : Json.read(stored, Gist.class);
  }

  static String stored(Gist gist) {
    return gist.equals(Gist.NONE) ? "" : Json.write(gist);
  }

  static String nameKey(String name) {
    return Normalizer.normalize(StringUtils.normalizeSpace(name), Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT);
  }

  /** By id, by name, or failing those by the title that its first problem gave it. */
  static Optional<String> sessionId(Handle handle, String name) {
    return Stream.of(
            Map.entry("id", name.strip()),
            Map.entry("name_key", nameKey(name)),
            Map.entry("title", name.strip()))
        .flatMap(
            by ->
                handle
                    .select(
                        "select id from session where deleted_at is null and "
                            + by.getKey()
                            + " = ?",
                        by.getValue())
                    .mapTo(String.class)
                    .findFirst()
                    .stream())
        .findFirst();
  }

  static void insertEntry(Handle handle, String id, String text, Instant at, Filing filing) {
    String name = filing.session();
    String session =
        filing.follows() != null
            ? stillThere(handle, filing.follows())
            : Optional.ofNullable(name)
                .flatMap(n -> sessionId(handle, n))
                .orElseGet(() -> insertSession(handle, name, title(text)));
    insertEntry(handle, newEntry(id, session, filing.origin(), text, at));
    refer(handle, id, filing.references());
  }

  private static String stillThere(Handle handle, String session) {
    return EntryRows.owner(handle, session)
        .filter(owner -> owner.deletedAt() == null)
        .orElseThrow(Filing::sessionGone)
        .id();
  }

  private static String title(String text) {
    return Words.excerpt(text, 100);
  }

  static Entry newEntry(String id, String session, Origin origin, String text, Instant at) {
    return new Entry(id, session, origin, title(text), Status.RUNNING, "", at, Gist.NONE);
  }

  static void insertEntry(Handle handle, Entry entry) {
    handle
        .createUpdate(
            "insert into entry (id, session_id, origin, title, status, headline, started_at, gist) values (:id, :session, :origin, :title, :status, :headline, :startedAt, :stored)")
        .bindMethods(entry)
        .bind("stored", stored(entry.gist()))
        .execute();
  }

  static String newSessionId() {
    return "session-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  private static String insertSession(Handle handle, @Nullable String name, String title) {
    String id = newSessionId();
    handle.execute("insert into session (id, title) values (?, ?)", id, title);
    if (name != null) {
      name(handle, id, name);
    }
    return id;
  }

  static void name(Handle handle, String session, String name) {
    // A deleted session that can still be brought back gives up its name.
    handle
        .select(
            "select id from session where name_key = ? and deleted_at is not null", nameKey(name))
        .mapTo(String.class)
        .findOne()
        .ifPresent(hidden -> updateSession(handle, hidden, "name_key = null"));
    updateSession(
        handle,
        session,
        "title = ?, name_key = ?",
        StringUtils.normalizeSpace(name),
        nameKey(name));
  }

  /** Also marks it for the next backup. Returns whether there is such a session. */
  static boolean updateSession(Handle handle, String id, String changes, Object... values) {
    return update(handle, "SESSION", id, changes + ", " + REVISED, values);
  }

  static void setOrigin(Handle handle, String id, Origin origin) {
    var _ = update(handle, "ENTRY", id, "origin = ?", origin);
  }

  /** An update would give a damaged row a checksum that fits it. */
  private static boolean update(
      Handle handle, String table, String id, String changes, Object... values) {
    requireSound(handle, table, id);
    return handle.execute(
            "update " + table + " set " + changes + " where id = ?", ArrayUtils.add(values, id))
        > 0;
  }

  static void requireSound(Handle handle, String table, String id) {
    Damaged.unless(
        handle
            .select("select " + Table.sound(handle, table) + " from " + table + " where id = ?", id)
            .mapTo(boolean.class)
            .findOne()
            .orElse(true),
        "a row is not as it was written");
  }

  static List<String> entryIds(Handle handle, String session) {
    return handle
        .select("select id from entry where session_id = ?", session)
        .mapTo(String.class)
        .list();
  }

  /** Everything that any entry refers to. */
  static Set<String> references(Handle handle) {
    return handle.select("select distinct target from reference").mapTo(String.class).set();
  }

  static void refer(Handle handle, String id, List<String> targets) {
    targets.forEach(
        target ->
            handle.execute("merge into reference (entry_id, target) values (?, ?)", id, target));
  }

  /** What lists show of an entry, and what later turns hear of a run that has ended. */
  record Standing(Status status, String headline, Gist gist, @Nullable Recap recap) {}

  /** After events have been added to it. */
  static void setStanding(Handle handle, String id, Standing standing) {
    var _ =
        update(
            handle,
            "ENTRY",
            id,
            "status = ?, headline = ?, gist = ?, last_event = (select max(seq) from event)",
            standing.status(),
            standing.headline(),
            stored(standing.gist()));
    RecapRows.replace(handle, id, standing.recap());
    EntryRows.entry(handle, id)
        .ifPresent(entry -> update(handle, "SESSION", entry.session(), REVISED));
  }

  /** The number of the newest event, of any entry. */
  static long lastEvent(Handle handle) {
    return Census.number(handle, "select coalesce(max(last_event), 0) from entry");
  }

  static List<String> running(Handle handle) {
    return handle
        .select("select id from entry where status = 'RUNNING'")
        .mapTo(String.class)
        .list();
  }

  static List<Entry> entries(Handle handle, String condition, Object... arguments) {
    return handle.select("select " + ENTRY + VISIBLE + condition, arguments).map(TO_ENTRY).list();
  }
}
