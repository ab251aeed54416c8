package dev.consilium.store;

import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;

/**
 * Adds to a database what other copies of it have and it lacks. Events are only ever appended, so
 * each copy can fill another's gaps. Of any other row, the newest copy's is taken.
 */
final class Merge {
  public record Spend(Instant at, double dollars) {}

  private final List<Handle> sources;
  private final Tombstones tombstones;

  /** {@code sources} are in the current format, newest first. */
  Merge(List<Handle> sources, Tombstones tombstones) {
    this.sources = sources;
    this.tombstones = tombstones;
  }

  List<String> entryIds() {
    return sources.stream()
        .flatMap(
            from ->
                from
                    .select("select id from entry union select entry_id from event")
                    .mapTo(String.class)
                    .list()
                    .stream())
        .distinct()
        .toList();
  }

  /** Returns whether {@code into} now has all that the entry is known to have had. */
  boolean entry(Handle into, String id) {
    return entry(into, id, EntryKind.of(id));
  }

  private <E, S> boolean entry(Handle into, String id, EntryKind<E, S> kind) {
    List<String> bodies = new ArrayList<>(EventRows.events(into, id));
    int had = bodies.size();
    int longest = sources.stream().mapToInt(from -> length(from, id)).max().orElse(0);
    List<E> events = new ArrayList<>(kind.parse(bodies));
    Map<Integer, String> later = eventsBetween(id, had, longest);
    try {
      for (String body = later.get(had); body != null; body = later.get(bodies.size())) {
        List<String> next = List.of(body);
        events.addAll(Damaged.ifUnreadable(() -> kind.parse(next)));
        bodies.addAll(next);
      }
    } catch (Damaged _) {
      // Format 1 had no checksums, so an event can be JSON and yet make no sense.
    }
    S state;
    String text;
    try {
      state = Damaged.ifUnreadable(() -> kind.fold().apply(events));
      text = Damaged.ifUnreadable(() -> kind.text().apply(state));
    } catch (Damaged _) {
      return tombstones.hasEntry(id);
    }
    Optional<Entry> row =
        EntryRows.entry(into, id).or(() -> newest(from -> EntryRows.entry(from, id)));
    if (row.isEmpty() && tombstones.hasEntry(id)) {
      return true;
    }
    // With its own row lost, it starts a session.
    Entry entry =
        row.orElseGet(
            () ->
                Rows.newEntry(
                    id, Rows.newSessionId(), Origin.USER, text, EventRows.time(bodies.getFirst())));
    filed(entry).insert(into, tombstones);
    if (bodies.size() > had) {
      EventRows.appendJson(
          into, id, bodies.subList(had, bodies.size()), kind.standing().apply(state));
      if (entry.origin() != Origin.USER && !hasRowAsOf(id, bodies.size())) {
        // The user may have added to it, and then no MCP client may read it.
        Rows.setOrigin(into, id, Origin.USER);
      }
    }
    return bodies.size() >= longest;
  }

  /** Whether a source's row tells of a last event that neither it nor {@code into} has. */
  boolean lacksEnd(Handle into, String id) {
    return sources.stream()
        .anyMatch(
            from ->
                from.select(
                            "select last_event > (select max(seq) from event where entry_id = e.id) from entry e where id = ?",
                            id)
                        .mapTo(Boolean.class)
                        .findOne()
                        .orElse(false)
                    && length(from, id) >= length(into, id));
  }

  private Map<Integer, String> eventsBetween(String id, int first, int end) {
    Map<Integer, String> found = new HashMap<>();
    for (Handle from : sources) {
      if (first + found.size() < end) {
        EventRows.numberedEvents(from, id).stream()
            .filter(event -> event.ordinal() >= first)
            .forEach(event -> found.putIfAbsent(event.ordinal(), event.body()));
      }
    }
    return found;
  }

  private EntryRows filed(Entry entry) {
    return new EntryRows(
        newest(from -> EntryRows.owner(from, entry.session()))
            .orElse(new EntryRows.Owner(entry.session(), entry.title(), null, false, null)),
        entry,
        sources.stream().flatMap(from -> EntryRows.references(from, entry.id()).stream()).toList());
  }

  private boolean hasRowAsOf(String id, int events) {
    return sources.stream()
        .anyMatch(from -> length(from, id) >= events && EntryRows.entry(from, id).isPresent());
  }

  private static int length(Handle from, String id) {
    return from.select("select coalesce(max(ordinal) + 1, 0) from event where entry_id = ?", id)
        .mapTo(int.class)
        .one();
  }

  private <T> Optional<T> newest(Function<Handle, Optional<T>> read) {
    return sources.stream().map(read).flatMap(Optional::stream).findFirst();
  }

  /**
   * What earlier versions spent, for a tally that has yet to start from it. Ids start again in a
   * new database, so a payment is known by its moment.
   */
  void ledger(Handle into) {
    for (Handle from : sources) {
      Set<Instant> starts = into.select("select at from paid_start").mapTo(Instant.class).set();
      from.select("select at from paid_start").mapTo(Instant.class).list().stream()
          .filter(at -> !starts.contains(at))
          .forEach(at -> into.execute("insert into paid_start (at) values (?)", at));
      Set<Instant> spent = into.select("select at from spend").mapTo(Instant.class).set();
      from
          .select("select at, dollars from spend")
          .map(ConstructorMapper.of(Spend.class))
          .list()
          .stream()
          .filter(spend -> !spent.contains(spend.at()))
          .forEach(
              spend ->
                  into.execute(
                      "insert into spend (at, dollars) values (?, ?)",
                      spend.at(),
                      spend.dollars()));
    }
  }
}
