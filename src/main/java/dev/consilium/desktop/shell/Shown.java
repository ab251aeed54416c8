package dev.consilium.desktop.shell;

import dev.consilium.panel.PanelRun;
import dev.consilium.panel.PanelState;
import dev.consilium.room.RoomExchange;
import dev.consilium.room.RoomState;
import dev.consilium.run.RunSpec;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Session;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What fills the workspace, read off the UI thread. */
sealed interface Shown {
  /** No consultation: the page for a new one, or the welcome until a provider is set up. */
  record Start(boolean hasProvider) implements Shown {}

  /** The list of decisions across sessions. */
  record DecisionList() implements Shown {}

  /** {@code latest} is the plan of the session's last run, from which a follow-up starts. */
  record Run(
      PanelState state, @Nullable PanelRun live, Optional<Turn> turn, Optional<RunSpec> latest)
      implements Shown {}

  record Room(RoomState state, @Nullable RoomExchange live, Optional<Turn> turn) implements Shown {}

  /** A consultation's place in its session. */
  record Turn(Entry entry, Session session, List<Entry> all) {}

  /** Empty also for a consultation that could not be stored. */
  default Optional<Turn> turn() {
    return Optional.empty();
  }

  default boolean is(String id) {
    return switch (this) {
      case Start _, DecisionList _ -> false;
      case Run run -> run.state().spec().id().equals(id);
      case Room room -> room.state().id().equals(id);
    };
  }
}
