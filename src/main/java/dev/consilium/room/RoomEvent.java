package dev.consilium.room;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.consilium.attachments.Attachment;
import dev.consilium.attachments.Citation;
import dev.consilium.models.Charge;
import dev.consilium.run.RoomResult;
import dev.consilium.seats.Routing;
import dev.consilium.seats.Seat;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * Something that happened in a room. A room is its events, and these names are its stored format.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = RoomEvent.Convened.class, name = "convened"),
  @JsonSubTypes.Type(value = RoomEvent.Asked.class, name = "asked"),
  @JsonSubTypes.Type(value = RoomEvent.Continued.class, name = "continued"),
  @JsonSubTypes.Type(value = RoomEvent.Spoke.class, name = "spoke"),
  @JsonSubTypes.Type(value = RoomEvent.Charged.class, name = "charged"),
  @JsonSubTypes.Type(value = RoomEvent.HandedOff.class, name = "handed_off"),
  @JsonSubTypes.Type(value = RoomEvent.Ended.class, name = "rested")
})
public sealed interface RoomEvent {
  Instant at();

  /** Who can be woken, and on which models, from here on. */
  record Convened(Instant at, String id, List<Seat> members, Routing routing)
      implements RoomEvent {}

  /** An expert that a question woke, and why. */
  record Woken(String expert, String why) {}

  /**
   * The user spoke, which opens an exchange.
   *
   * @param linked the text of what the question links to
   * @param inTurn whether the woken answer one after another, and not all at once
   * @param attachments all that the experts read from here on; empty if that is as it was
   */
  record Asked(
      Instant at,
      String question,
      String linked,
      List<Woken> woken,
      boolean inTurn,
      List<String> notes,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Attachment> attachments)
      implements RoomEvent {
    public Asked {
      attachments = Objects.requireNonNullElse(attachments, List.of());
    }
  }

  /** The user opened an exchange with no question: to refill the budget, or else to hand off. */
  record Continued(Instant at, boolean handOff) implements RoomEvent {}

  enum Turn {
    REPLIED,
    PASSED,
    FAILED,
    CUT_OFF
  }

  /** One expert's turn ended. {@code text} is its reply, or why it failed. */
  record Spoke(
      Instant at,
      String expert,
      Turn turn,
      String text,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Citation> citations)
      implements RoomEvent, RoomResult.Response {
    public Spoke {
      citations = Objects.requireNonNullElse(citations, List.of());
    }
  }

  record Charged(Instant at, Charge charge) implements RoomEvent {}

  /** The experts read {@code summary} in place of the room's first {@code covers} events. */
  record HandedOff(Instant at, String summary, int covers) implements RoomEvent {}

  /** An exchange ended. {@code waiting} were mentioned but did not get their turn. */
  record Ended(Instant at, List<String> waiting, String note) implements RoomEvent {}
}
