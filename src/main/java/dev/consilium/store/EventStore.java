package dev.consilium.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Recap;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.run.Status;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jdbi.v3.core.Handle;

/**
 * Runs or rooms, kept as their events. One that is going belongs to the process that claimed it.
 */
public final class EventStore<E, S> {
  private final Database database;
  private final EntryKind<E, S> kind;
  private final Claims claims;

  private EventStore(Database database, EntryKind<E, S> kind) {
    this.database = database;
    this.kind = kind;
    claims = new Claims(database);
  }

  public static EventStore<PanelEvent, PanelState> ofRuns(Database database) {
    return new EventStore<>(database, EntryKind.RUN);
  }

  public static EventStore<RoomEvent, RoomState> ofRooms(Database database) {
    return new EventStore<>(database, EntryKind.ROOM);
  }

  /** Files a new one. If that fails it starts in memory, and its journal keeps trying. */
  public Claimed<E, S> create(String id, String text, List<E> opening, Filing filing) {
    S state = kind.fold().apply(opening);
    Instant now = Instant.now();
    BufferedJournal<E, S> journal =
        new BufferedJournal<>(
            database,
            id,
            handle -> Rows.insertEntry(handle, id, text, now, filing),
            kind.standing());
    var _ = journal.append(opening, state);
    return new Claimed<>(state, journal);
  }

  /** Takes up an ended one again, with the events that {@code reopening} chooses for its state. */
  public Claimed<E, S> reopen(String id, Filing filing, Function<S, List<E>> reopening) {
    return database.update(
        handle -> {
          List<E> events = new ArrayList<>(read(handle, id));
          if (events.isEmpty()) {
            throw new InputException(id + " was deleted or lost just now.");
          }
          S before = kind.fold().apply(events);
          if (kind.standing().apply(before).status() == Status.RUNNING) {
            throw new InputException(
                id
                    + " is still going, here or in another Consilium: wait for it, or stop it there.");
          }
          List<E> added = reopening.apply(before);
          events.addAll(added);
          S after = kind.fold().apply(events);
          Rows.Standing standing = kind.standing().apply(after);
          EventRows.append(handle, id, added, standing);
          Rows.refer(handle, id, filing.references());
          // What the user adds is theirs, whoever began it.
          Rows.setOrigin(handle, id, filing.origin());
          if (standing.status() == Status.RUNNING) {
            claims.claim(id);
          } else {
            database.backUpSoon(Backups.Occasion.CHANGED);
          }
          return new Claimed<>(
              after,
              new BufferedJournal<>(database, EntryRows.read(handle, id), events, kind.standing()));
        });
  }

  public Optional<S> find(String id) {
    return Optional.of(events(id)).filter(events -> !events.isEmpty()).map(kind.fold());
  }

  List<E> events(String id) {
    return database.transaction(handle -> read(handle, id));
  }

  Map<String, Integer> lengths(List<String> ids) {
    return database.transaction(handle -> EventRows.counts(handle, ids));
  }

  /** The stored recaps of those that have not grown since they had these lengths. */
  Map<String, Recap> recaps(Map<String, Integer> lengths) {
    return database.transaction(
        handle -> {
          Map<String, Integer> unchanged = EventRows.counts(handle, lengths.keySet());
          unchanged.entrySet().retainAll(lengths.entrySet());
          return RecapRows.read(handle, List.copyOf(unchanged.keySet()));
        });
  }

  /** None if it is not there or is hidden. They are parsed here, where damage is dealt with. */
  private List<E> read(Handle handle, String id) {
    closeAbandoned(handle);
    return id.startsWith(kind.prefix()) && !Rows.entries(handle, "and e.id = ?", id).isEmpty()
        ? kind.parse(EventRows.events(handle, id))
        : List.of();
  }

  /** The next room's number. With no database it is the time, which no stored room will reach. */
  public long nextNumber() {
    try {
      return database.transaction(this::takeNumber);
    } catch (StoreException _) {
      return System.currentTimeMillis();
    }
  }

  /** Kept beside the database, so that no number is used again after a deletion or a restore. */
  private long takeNumber(Handle handle) {
    Path counter = database.folder().resolve("last-room");
    long stored =
        handle
            .select("select id from entry where id like 'chat/%'")
            .mapTo(String.class)
            .list()
            .stream()
            .mapToLong(id -> Long.parseLong(StringUtils.getDigits(id)))
            .filter(number -> number < Integer.MAX_VALUE)
            .max()
            .orElse(0);
    try {
      long next =
          1
              + Math.max(
                  stored,
                  Files.exists(counter) ? NumberUtils.toLong(Files.readString(counter)) : 0);
      SafeFiles.replace(counter, Long.toString(next).getBytes(UTF_8));
      return next;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One whose process died would otherwise look busy for ever. */
  void closeAbandoned(Handle handle) {
    for (String id : Rows.running(handle)) {
      if (id.startsWith(kind.prefix()) && claims.isAbandoned(id)) {
        database.backUpSoon(Backups.Occasion.CHANGED);
        List<E> events = new ArrayList<>(kind.parse(EventRows.events(handle, id)));
        List<E> closing = kind.interrupted().apply(kind.fold().apply(events), events.getLast());
        events.addAll(closing);
        EventRows.append(handle, id, closing, kind.standing().apply(kind.fold().apply(events)));
      }
    }
  }
}
