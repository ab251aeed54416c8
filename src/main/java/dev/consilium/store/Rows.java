package dev.consilium.store;

import dev.consilium.run.Entry;
import dev.consilium.run.Origin;
import dev.consilium.run.Status;
import dev.consilium.support.Json;
import dev.consilium.support.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL that runs, rooms and sessions share. Everything here runs inside a transaction. */
final class Rows {
  static final String VISIBLE_ENTRIES =
      "select e.* from entry e join session s on s.id = e.session_id where s.deleted_at is null";

  private Rows() {}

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
    String title = Words.excerpt(text, 100);
    String name = filing.session();
    String session =
        Optional.ofNullable(name)
            .flatMap(n -> sessionId(handle, n))
            .orElseGet(() -> insertSession(handle, name, title));
    handle.execute(
        "insert into entry (id, session_id, origin, title, status, headline, started_at) values (?, ?, ?, ?, '', '', ?)",
        id,
        session,
        filing.origin().name(),
        title,
        at);
    refer(handle, id, filing.references());
  }

  private static String insertSession(Handle handle, @Nullable String name, String title) {
    String id = "session-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    handle.execute("insert into session (id, title) values (?, ?)", id, title);
    if (name != null) {
      name(handle, id, name);
    }
    return id;
  }

  static void name(Handle handle, String session, String name) {
    // A deleted session that can still be brought back gives up its name.
    handle.execute(
        "update session set name_key = null where name_key = ? and deleted_at is not null",
        nameKey(name));
    handle.execute(
        "update session set title = ?, name_key = ? where id = ?",
        StringUtils.normalizeSpace(name),
        nameKey(name),
        session);
  }

  static void refer(Handle handle, String id, List<String> targets) {
    targets.forEach(
        target ->
            handle.execute("merge into reference (entry_id, target) values (?, ?)", id, target));
  }

  /** What a list shows of an entry. */
  record Standing(Status status, String headline) {}

  static int count(Handle handle, String id) {
    return handle
        .select("select count(*) from event where entry_id = ?", id)
        .mapTo(int.class)
        .one();
  }

  static List<String> running(Handle handle) {
    return handle
        .select("select id from entry where status = 'RUNNING'")
        .mapTo(String.class)
        .list();
  }

  static void append(Handle handle, String id, List<?> events, Standing standing) {
    events.forEach(
        event ->
            handle.execute(
                "insert into event (entry_id, body) values (?, ?)", id, Json.write(event)));
    handle.execute(
        "update entry set status = ?, headline = ?, last_event = (select max(seq) from event) where id = ?",
        standing.status().name(),
        standing.headline(),
        id);
  }

  static List<String> events(Handle handle, String id) {
    return handle
        .select("select body from event where entry_id = ? order by seq", id)
        .mapTo(String.class)
        .list();
  }

  static <E> List<E> parse(List<String> events, Class<E> type) {
    return events.stream().map(json -> Json.read(json, type)).toList();
  }

  static List<Entry> entries(Handle handle, String condition, Object... arguments) {
    return handle
        .select(VISIBLE_ENTRIES + " " + condition, arguments)
        .map((row, _) -> entry(row))
        .list();
  }

  static Entry entry(ResultSet row) throws SQLException {
    return new Entry(
        row.getString("id"),
        row.getString("session_id"),
        Origin.valueOf(row.getString("origin")),
        row.getString("title"),
        Status.valueOf(row.getString("status")),
        row.getString("headline"),
        row.getObject("started_at", Instant.class));
  }
}
