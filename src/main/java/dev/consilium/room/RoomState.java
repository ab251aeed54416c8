package dev.consilium.room;

import dev.consilium.attachments.Attachment;
import dev.consilium.models.Bill;
import dev.consilium.run.Status;
import dev.consilium.seats.Seat;
import java.util.List;
import java.util.stream.Stream;

/** A room as its events leave it. Immutable. */
public record RoomState(List<RoomEvent> events) {
  public static RoomState of(List<RoomEvent> events) {
    return new RoomState(List.copyOf(events));
  }

  public RoomState after(List<RoomEvent> more) {
    return new RoomState(Stream.concat(events.stream(), more.stream()).toList());
  }

  public <E extends RoomEvent> List<E> all(Class<E> type) {
    return events.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public RoomEvent.Convened convened() {
    return all(RoomEvent.Convened.class).getLast();
  }

  /** The transcript's id, such as {@code chat/consult-3}. */
  public String id() {
    return convened().id();
  }

  public String question() {
    return all(RoomEvent.Asked.class).getFirst().question();
  }

  /** What the experts read now. */
  public List<Attachment> attachments() {
    return all(RoomEvent.Asked.class).reversed().stream()
        .map(RoomEvent.Asked::attachments)
        .filter(attached -> !attached.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Anyone who has ever been a member, as they last were. */
  public Seat member(String expert) {
    return all(RoomEvent.Convened.class).reversed().stream()
        .flatMap(each -> each.members().stream())
        .filter(seat -> seat.expert().id().equals(expert))
        .findFirst()
        .orElseThrow();
  }

  public Status status() {
    return events.getLast() instanceof RoomEvent.Ended ? Status.RESTING : Status.RUNNING;
  }

  public String headline() {
    long replies =
        all(RoomEvent.Spoke.class).stream()
            .filter(spoke -> spoke.turn() == RoomEvent.Turn.REPLIED)
            .count();
    return status() == Status.RUNNING
        ? "In progress"
        : "Room · " + replies + (replies == 1 ? " reply" : " replies");
  }

  /** The latest exchange, from the event that opened it. */
  public RoomState exchange() {
    int start = events.size() - 1;
    while (!(events.get(start) instanceof RoomEvent.Asked
        || events.get(start) instanceof RoomEvent.Continued)) {
      start--;
    }
    return new RoomState(events.subList(start, events.size()));
  }

  public List<RoomEvent.Spoke> turns(RoomEvent.Turn turn) {
    return all(RoomEvent.Spoke.class).stream().filter(spoke -> spoke.turn() == turn).toList();
  }

  /** Those who were still to answer when the room last ended. */
  public List<String> waiting() {
    return all(RoomEvent.Ended.class).reversed().stream()
        .findFirst()
        .map(RoomEvent.Ended::waiting)
        .orElse(List.of());
  }

  public Bill bill() {
    return Bill.of(all(RoomEvent.Charged.class).stream().map(RoomEvent.Charged::charge));
  }
}
