package dev.consilium.room;

import static java.util.Comparator.comparingInt;

import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.Protocol;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.models.Charge;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.seats.Seat;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One exchange in a room: from the user's message until all are done, or time or turns run out. A
 * call is named by its speaker.
 */
final class RoomProtocol implements Protocol<String, RoomEvent, RoomState> {
  /** The name of the call that summarises the transcript. */
  static final String HANDOFF = "";

  static final int REPLY_TOKENS = 300;
  private static final int SUMMARY_TOKENS = 600;

  private final SharedMaterial shared;
  private final Caller caller;
  private final RoomExchange.Allowance allowance;
  private final Consumer<RoomEvent> listener;
  private final TurnQueue turns;
  private boolean handoffWanted;

  /** The last event of {@code room} opens the exchange. */
  RoomProtocol(
      RoomState room,
      SharedMaterial shared,
      Caller caller,
      RoomExchange.Allowance allowance,
      Consumer<RoomEvent> listener) {
    this.shared = shared;
    this.caller = caller;
    this.allowance = allowance;
    this.listener = listener;
    turns = new TurnQueue(room, allowance.turns());
    handoffWanted =
        room.events().getLast() instanceof RoomEvent.Continued continued && continued.handOff();
  }

  @Override
  public RoomState after(RoomState room, RoomEvent event) {
    return room.after(List.of(event));
  }

  @Override
  public Optional<Deadline> deadline() {
    return Optional.of(
        new Deadline(
            allowance.time(),
            new Ending(
                false,
                "The timeout of "
                    + Words.count(allowance.time().toSeconds(), "second")
                    + " was reached.")));
  }

  @Override
  public List<String> next(RoomState room, Set<String> speaking) {
    if (speaking.isEmpty()
        && (handoffWanted
            || (!turns.waiting().isEmpty()
                && !justHandedOff(room)
                && prompts(room).isFull(tightest(room))))) {
      handoffWanted = false;
      return List.of(HANDOFF);
    }
    return speaking.contains(HANDOFF) ? List.of() : turns.next(speaking);
  }

  private RoomPrompts prompts(RoomState room) {
    return new RoomPrompts(room, shared::parts, caller::traits);
  }

  private ModelRef tightest(RoomState room) {
    return room.convened().members().stream()
        .map(Seat::model)
        .min(comparingInt(model -> caller.traits(model).inputLimit()))
        .orElseThrow();
  }

  private static boolean justHandedOff(RoomState room) {
    return room.events().getLast() instanceof RoomEvent.HandedOff;
  }

  @Override
  public List<RoomEvent> perform(
      String speaker, RoomState room, Conductor<String, RoomEvent, RoomState> conductor)
      throws InterruptedException {
    CallObserver observer = conductor.observer(speaker, new CallObserver() {});
    if (speaker.equals(HANDOFF)) {
      return List.of(caller.call(handoff(room), observer));
    }
    try {
      return List.of(caller.call(turn(room, speaker), observer));
    } catch (InputException e) {
      // One expert's model cannot be used, which need not silence the others.
      return List.of(spoke(speaker, RoomEvent.Turn.FAILED, "" + e.getMessage()));
    }
  }

  private Call<RoomEvent> handoff(RoomState room) {
    ModelRef model = tightest(room);
    // A question that nobody has answered yet stays word for word.
    int covers =
        room.events().size() - (room.events().getLast() instanceof RoomEvent.Asked ? 1 : 0);
    return new Call<>(
        HANDOFF,
        model,
        () -> prompts(room).handoff(model),
        SUMMARY_TOKENS,
        summary -> new RoomEvent.HandedOff(Instant.now(), summary, covers),
        List::of);
  }

  private Call<RoomEvent> turn(RoomState room, String expert) {
    Seat seat = room.member(expert);
    return new Call<>(
        expert,
        seat.model(),
        () -> prompts(room).turn(seat),
        REPLY_TOKENS,
        reply ->
            Mentions.isPass(reply)
                ? spoke(expert, RoomEvent.Turn.PASSED, "")
                : new RoomEvent.Spoke(
                    Instant.now(),
                    expert,
                    RoomEvent.Turn.REPLIED,
                    reply,
                    shared.citations(reply, List.of())),
        List::of);
  }

  private static RoomEvent spoke(String expert, RoomEvent.Turn turn, String text) {
    return new RoomEvent.Spoke(Instant.now(), expert, turn, text, List.of());
  }

  @Override
  public Setback<RoomEvent> failed(String speaker, RoomState room, ModelFailure failure) {
    if (speaker.equals(HANDOFF)) {
      return new Setback<>(
          List.of(),
          Optional.of(
              new Ending(true, "The room could not be summarised. " + failure.getMessage())));
    }
    return new Setback<>(
        List.of(spoke(speaker, RoomEvent.Turn.FAILED, failure.getMessage())),
        Optional.of(new Ending(true, "Nobody else could answer until that is put right."))
            .filter(_ -> failure.fault().remedy() == Fault.Remedy.STOP));
  }

  @Override
  public RoomEvent charged(String speaker, Charge charge) {
    return new RoomEvent.Charged(Instant.now(), charge);
  }

  @Override
  public List<RoomEvent> close(RoomState room, Optional<Ending> ending, Set<String> cancelled) {
    List<String> cutOff = cancelled.stream().filter(speaker -> !speaker.equals(HANDOFF)).toList();
    List<String> waiting =
        Stream.concat(cutOff.stream(), turns.waiting().stream()).distinct().toList();
    String note =
        ending
            .map(Ending::reason)
            .orElse(
                waiting.isEmpty() || justHandedOff(room)
                    ? ""
                    : "The round budget of " + allowance.turns() + " is used up.");
    return Stream.concat(
            cutOff.stream().map(expert -> spoke(expert, RoomEvent.Turn.CUT_OFF, "")),
            Stream.of(new RoomEvent.Ended(Instant.now(), waiting, note)))
        .toList();
  }

  @Override
  public void stored(RoomEvent event, RoomState room) {
    if (event instanceof RoomEvent.Spoke spoke && spoke.turn() == RoomEvent.Turn.REPLIED) {
      List<Expert> members = room.convened().members().stream().map(Seat::expert).toList();
      Mentions.in(spoke.text(), members).stream()
          .filter(id -> !id.equals(spoke.expert()))
          .forEach(turns::mention);
    }
    Conductor.tell(() -> listener.accept(event));
  }
}
