package dev.consilium.room;

import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.Journal;
import dev.consilium.calls.Planned;
import dev.consilium.calls.Protocol;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Activity;
import dev.consilium.run.LiveRoom;
import dev.consilium.seats.Seat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** An exchange in a room, under way. */
public final class RoomExchange implements LiveRoom {
  /** A turn's own wording, with the speaker's brief. */
  private static final int TURN_TOKENS = 500;

  /** How long, and for how many turns, an exchange may go on. */
  public record Allowance(Duration time, int turns) {}

  private final Conductor<String, RoomEvent, RoomState> conductor;

  private RoomExchange(Conductor<String, RoomEvent, RoomState> conductor) {
    this.conductor = conductor;
  }

  /** Goes on from {@code state}, whose last event opens the exchange. */
  public static RoomExchange start(
      RoomState state,
      SharedMaterial shared,
      Caller caller,
      Journal<RoomEvent, RoomState> journal,
      Allowance allowance,
      Consumer<RoomEvent> listener) {
    Conductor.tell(() -> listener.accept(state.events().getLast()));
    return new RoomExchange(
        Conductor.start(
            new RoomProtocol(state, shared, caller, allowance, listener), state, journal));
  }

  /** The first reply of each of {@code speakers}, for an estimate. */
  public static List<Planned> opening(List<Seat> speakers, SharedMaterial shared) {
    return speakers.stream()
        .map(
            seat ->
                new Planned(
                    seat.expert().id(),
                    seat.model(),
                    false,
                    shared.tokens(seat.model()),
                    TURN_TOKENS,
                    RoomProtocol.REPLY_TOKENS,
                    false))
        .toList();
  }

  /** Everything that has happened so far. */
  public RoomState state() {
    return conductor.state();
  }

  /** What each expert who is speaking has streamed, by its id. */
  public Map<String, Activity> activity() {
    Map<String, Activity> speaking = conductor.activity();
    speaking.remove(RoomProtocol.HANDOFF);
    return speaking;
  }

  @Override
  public CompletableFuture<ExchangeResult> result() {
    return conductor.result().thenApply(room -> new ExchangeResult(room, conductor.unsaved()));
  }

  @Override
  public ExchangeResult await() {
    return result().join();
  }

  @Override
  public void stop() {
    conductor.end(new Protocol.Ending(false, "Stopped before everyone had answered."));
  }
}
