package dev.consilium.store;

import dev.consilium.support.Json;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.PreparedBatch;

/** The SQL for an entry's events. Everything here runs inside a transaction. */
final class EventRows {
  private static final RowMapper<Numbered> TO_NUMBERED = ConstructorMapper.of(Numbered.class);

  private EventRows() {}

  static int count(Handle handle, String id) {
    return counts(handle, List.of(id)).getOrDefault(id, 0);
  }

  /**
   * Each entry's {@link #count}, in the order of {@code ids}. The index alone leads to its last
   * event, and no other is read.
   */
  static Map<String, Integer> counts(Handle handle, Collection<String> ids) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    ids.forEach(id -> counts.put(id, 0));
    handle
        .select(
            "select id entry_id, coalesce((select ordinal + 1 from event where seq = (select max(seq) from event where entry_id = e.id)), 0) events from entry e where id = any(?)")
        .bindArray(0, String.class, ids)
        .map(
            row ->
                Map.entry(
                    row.getColumn("entry_id", String.class),
                    row.getColumn("events", Integer.class)))
        .forEach(count -> counts.put(count.getKey(), count.getValue()));
    return counts;
  }

  static void append(Handle handle, String id, List<?> events, Rows.Standing standing) {
    appendJson(handle, id, events.stream().map(Json::write).toList(), standing);
  }

  static void appendJson(Handle handle, String id, List<String> events, Rows.Standing standing) {
    insertEvents(handle, id, count(handle, id), events);
    Rows.setStanding(handle, id, standing);
  }

  static void insertEvents(Handle handle, String id, int first, List<String> events) {
    try (PreparedBatch insert =
        handle.prepareBatch("insert into event (entry_id, ordinal, body) values (?, ?, ?)")) {
      IntStream.range(0, events.size()).forEach(i -> insert.add(id, first + i, events.get(i)));
      var _ = insert.execute();
    }
  }

  public record Numbered(int ordinal, String body, boolean sound) {}

  /** Those that are there, each checked against its checksum. */
  static List<Numbered> numberedEvents(Handle handle, String id) {
    List<Numbered> events =
        handle
            .select(
                "select ordinal, body, "
                    + Table.sound(handle, "EVENT")
                    + " sound from event where entry_id = ? order by ordinal",
                id)
            .map(TO_NUMBERED)
            .list();
    Damaged.unless(events.stream().allMatch(Numbered::sound), "an event is not as it was written");
    return events;
  }

  static List<String> events(Handle handle, String id) {
    List<Numbered> events = numberedEvents(handle, id);
    Damaged.unless(
        events.isEmpty() || events.getLast().ordinal() == events.size() - 1, "an event is missing");
    return events.stream().map(Numbered::body).toList();
  }

  /** When an event happened, or now if it does not say. */
  static Instant time(String event) {
    try {
      return Instant.parse(Json.treeOrMissing(event).path("at").asText());
    } catch (DateTimeParseException _) {
      return Instant.now();
    }
  }
}
