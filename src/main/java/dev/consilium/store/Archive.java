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
    return sessions.entry(id);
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

  /** How many events each run has now, in the order of {@code ids}. */
  public Map<String, Integer> lengths(List<String> ids) {
    return ids.isEmpty() ? Map.of() : runs.lengths(ids);
  }

  /** What later turns hear of each run that is still stored, as it stood at that length. */
  public List<Recap> recaps(Map<String, Integer> lengths) {
    Map<String, Recap> kept = lengths.isEmpty() ? Map.of() : runs.recaps(lengths);
    return lengths.entrySet().stream()
        .flatMap(
            run ->
                Optional.ofNullable(kept.get(run.getKey()))
                    .or(() -> recapAsOf(run.getKey(), run.getValue()))
                    .stream())
        .toList();
  }

  private Optional<Recap> recapAsOf(String id, int length) {
    return Optional.of(runs.events(id).stream().limit(length).toList())
        .filter(events -> !events.isEmpty())
        .map(events -> Recap.of(Steps.fold(events)));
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
