package dev.consilium.room;

import dev.consilium.run.RoomResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How an exchange in a room ended. {@code unsaved} says why its transcript is not stored, if it is
 * not.
 */
public record ExchangeResult(RoomState room, Optional<String> unsaved) implements RoomResult {
  @Override
  public List<RoomEvent.Spoke> responses() {
    return room.exchange().turns(RoomEvent.Turn.REPLIED);
  }

  /** Those who failed or were cut off. */
  public List<RoomEvent.Spoke> losses() {
    return Stream.of(RoomEvent.Turn.FAILED, RoomEvent.Turn.CUT_OFF)
        .flatMap(turn -> room.exchange().turns(turn).stream())
        .toList();
  }

  public boolean isFailure() {
    return responses().isEmpty() && !losses().isEmpty();
  }

  @Override
  public Optional<String> transcriptId() {
    return unsaved.isPresent() ? Optional.empty() : Optional.of(room.id());
  }
}
