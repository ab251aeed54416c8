package dev.consilium.store;

import dev.consilium.panel.Closing;
import dev.consilium.panel.PanelEvent;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Gists;
import dev.consilium.panel.steps.Recap;
import dev.consilium.panel.steps.Steps;
import dev.consilium.room.RoomEvent;
import dev.consilium.room.RoomState;
import dev.consilium.run.Outcome;
import dev.consilium.run.Status;
import dev.consilium.sessions.Entry;
import dev.consilium.sessions.Gist;
import dev.consilium.support.Json;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What is particular to runs, or to rooms.
 *
 * @param text the words that its title is taken from
 * @param interrupted the events that end one whose process died, from its state and its last event
 */
record EntryKind<E, S>(
    String prefix,
    Class<E> type,
    Function<List<E>, S> fold,
    Function<S, Rows.Standing> standing,
    Function<S, String> text,
    BiFunction<S, E, List<E>> interrupted) {
  static final EntryKind<PanelEvent, PanelState> RUN =
      new EntryKind<>(
          "run-",
          PanelEvent.class,
          Steps::fold,
          run ->
              new Rows.Standing(
                  run.status(),
                  Outcome.headline(run),
                  Gists.of(run),
                  run.status() == Status.RUNNING ? null : Recap.of(run)),
          run -> run.spec().problem(),
          (run, last) ->
              Closing.of(
                  run, last.at(), Status.STOPPED, "Consilium quit before the panel had finished."));

  static final EntryKind<RoomEvent, RoomState> ROOM =
      new EntryKind<>(
          Entry.ROOM_PREFIX,
          RoomEvent.class,
          RoomState::of,
          room -> new Rows.Standing(room.status(), room.headline(), Gist.NONE, null),
          RoomState::question,
          (_, last) ->
              List.of(
                  new RoomEvent.Ended(
                      last.at(), List.of(), "Consilium quit before everyone had answered.")));

  static EntryKind<?, ?> of(String id) {
    return id.startsWith(ROOM.prefix) ? ROOM : RUN;
  }

  List<E> parse(List<String> events) {
    return events.stream().map(json -> Json.read(json, type)).toList();
  }
}
