package dev.consilium.desktop.shell;

import dev.consilium.Rooms;
import dev.consilium.Runs;
import dev.consilium.Sessions;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomExchange;
import dev.consilium.run.Live;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads all that the page of a run or a room needs. Never on the UI thread. */
record Consultations(Runs runs, Rooms rooms, Sessions sessions) {
  static String idOf(Live<?> live) {
    return live instanceof PanelRun run
        ? run.state().spec().id()
        : ((RoomExchange) live).state().id();
  }

  /** {@code known} is the consultation itself, if the caller has just started it. */
  Shown read(String id, @Nullable Live<?> known) {
    if (id.startsWith(Entry.ROOM_PREFIX)) {
      RoomExchange live =
          known instanceof RoomExchange exchange ? exchange : rooms.live(id).orElse(null);
      return new Shown.Room(
          live == null ? rooms.room(id) : live.state(), live, turn(id, live != null));
    }
    PanelRun live = known instanceof PanelRun run ? run : runs.live(id).orElse(null);
    PanelState state = live == null ? stored(id) : live.state();
    Optional<Shown.Turn> turn = turn(id, live != null);
    return new Shown.Run(
        state,
        live,
        turn,
        turn.map(own -> own.session().latest().id())
            .map(latest -> (latest.equals(id) ? state : stored(latest)).spec()));
  }

  private PanelState stored(String id) {
    return runs.find(id)
        .orElseThrow(
            () -> new InputException("Nothing is stored as \"" + Words.excerpt(id, 60) + "\"."));
  }

  private Optional<Shown.Turn> turn(String id, boolean isLive) {
    try {
      return sessions
          .entry(id)
          .map(
              entry -> {
                Session session = sessions.get(entry.session());
                return new Shown.Turn(entry, session, sessions.entries(session));
              });
    } catch (RuntimeException e) {
      if (!isLive) {
        throw e;
      }
      // With a full disk it is going on in memory, and must still be seen.
      return Optional.empty();
    }
  }
}
