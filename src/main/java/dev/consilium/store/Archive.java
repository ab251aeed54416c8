package dev.consilium.store;

import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Wikilinks;
import dev.consilium.support.Fix;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.List;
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

  /** By {@code chat/consult-3} or {@code consult-3}. */
  public RoomState room(String id) {
    return rooms.find(Wikilinks.id(id)).orElseThrow(() -> unknown(id));
  }

  public static InputException unknown(String id) {
    return new InputException(
        "Nothing is stored as \"" + Words.excerpt(id, 60) + "\".", Fix.LIST_SESSIONS);
  }
}
