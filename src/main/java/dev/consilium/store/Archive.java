package dev.consilium.store;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Recap;
import dev.consilium.panel.steps.Steps;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Everything that is stored: sessions, and the runs and rooms in them. */
public record Archive(
    SessionStore sessions,
    EventStore<PanelEvent, PanelState> runs,
    EventStore<RoomEvent, RoomState> rooms) {
  public Archive(Database database) {
    this(new SessionStore(database), EventStore.ofRuns(database), EventStore.ofRooms(database));
  }

  public Optional<Entry> entry(String id) {
    return sessions.entries(List.of(id)).stream().findFirst();
  }

  public PanelState run(String id) {
    return runs.find(id).orElseThrow(() -> unknown(id));
  }

  /** The entries of its session that came before this one, oldest first. */
  public List<Entry> before(String id) {
    return entry(id).stream()
        .flatMap(entry -> sessions.entries(entry.session()).stream())
        .takeWhile(entry -> !entry.id().equals(id))
        .toList();
  }

  /** What later turns hear of each run, as it stood at {@code when}. */
  public List<Recap> recaps(List<String> ids, Instant when) {
    Map<String, Recap> kept = ids.isEmpty() ? Map.of() : runs.recaps(ids);
    return ids.stream()
        .map(
            id ->
                Optional.ofNullable(kept.get(id))
                    .filter(recap -> !recap.at().isAfter(when))
                    .orElseGet(() -> Recap.of(runAsOf(id, when))))
        .toList();
  }

  private PanelState runAsOf(String id, Instant when) {
    List<PanelEvent> events = runs.events(id);
    if (events.isEmpty()) {
      throw unknown(id);
    }
    long past = events.stream().takeWhile(event -> !event.at().isAfter(when)).count();
    return Steps.fold(events.subList(0, Math.max(1, (int) past)));
  }

  /** By {@code chat/consult-3} or {@code consult-3}. */
  public RoomState room(String id) {
    return rooms.find(Wikilinks.id(id)).orElseThrow(() -> unknown(id));
  }

  public static InputException unknown(String id) {
    return new InputException(
        "Nothing is stored as \"" + Words.excerpt(id, 60) + "\".", Fix.LIST_SESSIONS);
  }
}
