package dev.consilium.room;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.Planned;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.experts.Expert;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.run.Activity;
import dev.consilium.run.Journal;
import dev.consilium.run.LiveRoom;
import dev.consilium.run.RoomEvent;
import dev.consilium.run.RoomResult;
import dev.consilium.run.RoomState;
import dev.consilium.run.Seat;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One exchange in a room: from the user's message until all are done, or time or turns run out. */
public final class RoomExchange implements LiveRoom {
  private static final Logger LOG = LoggerFactory.getLogger(RoomExchange.class);
  private static final String HANDOFF = "";
  private static final int TURN_TOKENS = 500;
  private static final int REPLY_TOKENS = 300;
  private static final int SUMMARY_TOKENS = 600;

  /** How long, and for how many turns, an exchange may go on. */
  public record Allowance(Duration time, int turns) {}

  private final SharedMaterial shared;
  private final Caller caller;
  private final Journal<RoomEvent, RoomState> journal;
  private final Consumer<RoomEvent> listener;
  private final Allowance allowance;
  private final Floor floor;
  private final Conductor<String, RoomEvent> conductor = new Conductor<>();
  private final CompletableFuture<RoomResult> result = new CompletableFuture<>();
  private volatile RoomState state;
  private Optional<String> unsaved = Optional.empty();
  private boolean handoffWanted;
  private @Nullable String ending;

  private RoomExchange(
      RoomState state,
      SharedMaterial shared,
      Caller caller,
      Journal<RoomEvent, RoomState> journal,
      Allowance allowance,
      Consumer<RoomEvent> listener) {
    this.state = state;
    this.shared = shared;
    this.caller = caller;
    this.journal = journal;
    this.allowance = allowance;
    this.listener = listener;
    floor = new Floor(state, allowance.turns());
    handoffWanted =
        state.events().getLast() instanceof RoomEvent.Continued continued && continued.handOff();
  }

  /** Goes on from {@code state}, whose last event opens the exchange. */
  public static RoomExchange start(
      RoomState state,
      SharedMaterial shared,
      Caller caller,
      Journal<RoomEvent, RoomState> journal,
      Allowance allowance,
      Consumer<RoomEvent> listener) {
    RoomExchange exchange = new RoomExchange(state, shared, caller, journal, allowance, listener);
    Thread.ofVirtual().name(state.id()).start(exchange::conduct);
    return exchange;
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
                    REPLY_TOKENS,
                    false))
        .toList();
  }

  @Override
  public RoomState state() {
    return state;
  }

  @Override
  public Map<String, Activity> activity() {
    Map<String, Activity> speaking = conductor.activity();
    speaking.remove(HANDOFF);
    return speaking;
  }

  @Override
  public CompletableFuture<RoomResult> result() {
    return result.copy();
  }

  @Override
  public void stop() {
    end("Stopped before everyone had answered.");
  }

  private void end(String why) {
    conductor.post(new RoomEvent.Rested(Instant.now(), List.of(), why));
  }

  private void conduct() {
    Instant deadline = Instant.now().plus(allowance.time());
    try {
      Conductor.tell(() -> listener.accept(state.events().getLast()));
      while (ending == null && launchNext()) {
        record(conductor.take(Duration.between(Instant.now(), deadline)));
        if (ending == null && !Instant.now().isBefore(deadline)) {
          ending =
              "The timeout of "
                  + Words.count(allowance.time().toSeconds(), "second")
                  + " was reached.";
        }
      }
      record(conductor.cancelAll());
    } catch (RuntimeException | InterruptedException e) {
      LOG.error("{} broke", state.id(), e);
      ending = "The room broke: " + e.getMessage();
    } finally {
      rest();
    }
  }

  /** False once nobody is speaking or due to. */
  private boolean launchNext() {
    RoomPrompts prompts = new RoomPrompts(state, shared::parts, caller::traits);
    ModelRef tightest =
        state.convened().members().stream()
            .map(Seat::model)
            .min(comparingInt(model -> caller.traits(model).inputLimit()))
            .orElseThrow();
    if (conductor.underWay().isEmpty()
        && (handoffWanted
            || (!floor.waiting().isEmpty() && !justHandedOff() && prompts.isFull(tightest)))) {
      handoffWanted = false;
      // A question that nobody has answered yet stays word for word.
      int covers =
          state.events().size() - (state.events().getLast() instanceof RoomEvent.Asked ? 1 : 0);
      conductor.launch(
          HANDOFF,
          () ->
              perform(
                  HANDOFF,
                  tightest,
                  () -> prompts.handoff(tightest),
                  summary -> new RoomEvent.HandedOff(Instant.now(), summary, covers)));
    } else if (!conductor.underWay().contains(HANDOFF)) {
      for (String expert : floor.next(conductor.underWay())) {
        Seat seat = state.member(expert);
        conductor.launch(
            expert,
            () ->
                perform(
                    expert,
                    seat.model(),
                    () -> prompts.turn(seat),
                    reply ->
                        Mentions.isPass(reply)
                            ? spoke(expert, RoomEvent.Turn.PASSED, "")
                            : spoke(expert, RoomEvent.Turn.REPLIED, reply)));
      }
    }
    return !conductor.underWay().isEmpty();
  }

  private boolean justHandedOff() {
    return state.events().getLast() instanceof RoomEvent.HandedOff;
  }

  private void perform(
      String speaker,
      ModelRef model,
      Supplier<Prompt> prompt,
      Function<String, RoomEvent> outcome) {
    try {
      CallObserver observer =
          conductor.observer(
              speaker,
              charge -> new RoomEvent.Charged(Instant.now(), charge),
              new CallObserver() {});
      conductor.post(
          caller.call(
              new Call<>(speaker, model, prompt, usualOutput(speaker), outcome, List::of),
              observer));
    } catch (InterruptedException _) {
      // The exchange is ending, and will say who was cut off.
    } catch (RuntimeException | Error e) {
      String why =
          e instanceof ModelFailure || e instanceof InputException
              ? "" + e.getMessage()
              : "The call broke: " + e;
      if (speaker.equals(HANDOFF)) {
        end("The room could not be summarised. " + why);
        return;
      }
      if (e instanceof ModelFailure failure && failure.fault().remedy() == Fault.Remedy.STOP) {
        end("Nobody else could answer until that is put right.");
      }
      conductor.post(spoke(speaker, RoomEvent.Turn.FAILED, why));
    }
  }

  private static int usualOutput(String speaker) {
    return speaker.equals(HANDOFF) ? SUMMARY_TOKENS : REPLY_TOKENS;
  }

  private static RoomEvent spoke(String expert, RoomEvent.Turn turn, String text) {
    return new RoomEvent.Spoke(Instant.now(), expert, turn, text);
  }

  private void record(List<RoomEvent> events) {
    List<Expert> members = state.convened().members().stream().map(Seat::expert).toList();
    List<String> done = new ArrayList<>();
    for (RoomEvent event : events) {
      switch (event) {
        case RoomEvent.Rested rested -> ending = requireNonNullElse(ending, rested.note());
        case RoomEvent.HandedOff _ -> done.add(HANDOFF);
        case RoomEvent.Spoke spoke -> {
          done.add(spoke.expert());
          if (spoke.turn() == RoomEvent.Turn.REPLIED) {
            Mentions.in(spoke.text(), members).stream()
                .filter(id -> !id.equals(spoke.expert()))
                .forEach(floor::mention);
          }
        }
        default -> {}
      }
    }
    events.removeIf(RoomEvent.Rested.class::isInstance);
    if (!events.isEmpty()) {
      commit(events);
    }
    done.forEach(conductor::retire);
  }

  private void rest() {
    try {
      List<String> cutOff =
          conductor.underWay().stream().filter(speaker -> !speaker.equals(HANDOFF)).toList();
      List<String> waiting =
          Stream.concat(cutOff.stream(), floor.waiting().stream()).distinct().toList();
      String note =
          ending != null
              ? ending
              : waiting.isEmpty() || justHandedOff()
                  ? ""
                  : "The round budget of " + allowance.turns() + " is used up.";
      Stream<RoomEvent> cuts =
          cutOff.stream().map(expert -> spoke(expert, RoomEvent.Turn.CUT_OFF, ""));
      commit(
          Stream.concat(cuts, Stream.of(new RoomEvent.Rested(Instant.now(), waiting, note)))
              .toList());
    } finally {
      conductor.close();
      result.complete(new RoomResult(state, unsaved));
    }
  }

  private void commit(List<RoomEvent> events) {
    RoomState next = state.after(events);
    unsaved = journal.append(events, next);
    state = next;
    events.forEach(event -> Conductor.tell(() -> listener.accept(event)));
  }
}
