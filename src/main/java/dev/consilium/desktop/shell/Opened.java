package dev.consilium.desktop.shell;

import dev.consilium.Consilium;
import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomExchange;
import dev.consilium.run.Live;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one page needs, read off the UI thread.
 *
 * @param session null for a consultation that could not be stored
 * @param state a {@link PanelState} or a {@link RoomState}
 * @param last the plan of the session's last run, from which a follow-up starts
 */
record Opened(
    @Nullable Session session,
    List<Entry> turns,
    Object state,
    @Nullable Live<?> live,
    @Nullable RunSpec last) {
  static String idOf(Live<?> live) {
    return live instanceof PanelRun run
        ? run.state().spec().id()
        : ((RoomExchange) live).state().id();
  }

  static Opened read(Consilium consilium, String id, @Nullable Live<?> known) {
    Live<?> live =
        known != null
            ? known
            : consilium
                .runs()
                .live(id)
                .<Live<?>>map(run -> run)
                .or(() -> consilium.rooms().live(id))
                .orElse(null);
    Object state =
        switch (live) {
          case PanelRun run -> run.state();
          case RoomExchange room -> room.state();
          case null, default ->
              id.startsWith(Entry.ROOM_PREFIX) ? consilium.rooms().room(id) : consilium.run(id);
        };
    try {
      Session session =
          consilium.sessions().get(consilium.sessions().entry(id).orElseThrow().session());
      String latest = session.latest().id();
      RunSpec last =
          state instanceof PanelState run
              ? (latest.equals(id) ? run : consilium.run(latest)).spec()
              : null;
      return new Opened(session, consilium.sessions().entries(session), state, live, last);
    } catch (RuntimeException e) {
      if (live == null) {
        throw e;
      }
      // With a full disk it is going on in memory, and must still be seen.
      return new Opened(null, List.of(), state, live, null);
    }
  }
}
