package dev.consilium.panel;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Citation;
import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.run.Activity;
import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.Journal;
import dev.consilium.run.LiveRun;
import dev.consilium.run.Reply;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import dev.consilium.run.Steering;
import dev.consilium.support.InputException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A panel at work: makes each call that the schedule offers, until there is an answer or cannot be.
 */
public final class PanelRun implements LiveRun {
  private static final Logger LOG = LoggerFactory.getLogger(PanelRun.class);

  private final SharedMaterial shared;
  private final Caller caller;
  private final Workload workload;
  private final Journal<RunEvent, RunState> journal;
  private final RunListener listener;
  private final Conductor<CallKey, RunEvent> conductor = new Conductor<>();
  private final CompletableFuture<RunState> result = new CompletableFuture<>();
  private final UnaryOperator<String> userText;
  private boolean closed;
  private volatile RunState state;
  private RunEvent.@Nullable Ended ending;

  private PanelRun(
      RunState state,
      SharedMaterial shared,
      Caller caller,
      Journal<RunEvent, RunState> journal,
      UnaryOperator<String> userText,
      RunListener listener) {
    this.state = state;
    this.userText = userText;
    this.shared = shared;
    this.caller = caller;
    this.journal = journal;
    this.listener = listener;
    workload = new Workload(shared);
  }

  /**
   * Goes on from {@code state}, which {@code journal} already has. {@code userText} checks and
   * masks what the user adds.
   */
  public static PanelRun start(
      RunState state,
      SharedMaterial shared,
      Caller caller,
      Journal<RunEvent, RunState> journal,
      UnaryOperator<String> userText,
      RunListener listener) {
    PanelRun run = new PanelRun(state, shared, caller, journal, userText, listener);
    Thread.ofVirtual().name(state.spec().id()).start(run::conduct);
    return run;
  }

  @Override
  public RunState state() {
    return state;
  }

  @Override
  public Map<CallKey, Activity> activity() {
    return conductor.activity();
  }

  @Override
  public CompletableFuture<RunState> result() {
    return result.copy();
  }

  @Override
  public void stop() {
    end(Status.STOPPED, "Stopped before the panel had finished.");
  }

  @Override
  public synchronized void addFact(String text) {
    if (closed) {
      throw new InputException(
          "The run has ended, so the fact was not added: give it with one more round instead.");
    }
    conductor.post(new RunEvent.FactAdded(Instant.now(), userText.apply(text)));
    if (state.deliberation().chosen().isPresent()) {
      conductor.post(
          new RunEvent.Noted(
              Instant.now(),
              "A fact was added after the answer had been begun, and is not in it: ask for one more round."));
    }
  }

  private void end(Status status, String reason) {
    conductor.post(new RunEvent.Ended(Instant.now(), status, reason));
  }

  private void conduct() {
    try {
      while (!conclude()) {
        RunState inputs = state;
        Schedule.ready(inputs).forEach(call -> conductor.launch(call, () -> perform(call, inputs)));
        record(conductor.take(Duration.ofDays(1)));
      }
      synchronized (this) {
        closed = true;
      }
      record(conductor.cancelAll());
      RunEvent.Ended ended = requireNonNull(ending);
      commit(List.of(new RunEvent.Ended(Instant.now(), ended.status(), ended.reason())));
    } catch (RuntimeException | Error | InterruptedException e) {
      LOG.error("{} broke", state.spec().id(), e);
      commit(
          List.of(
              new RunEvent.Ended(
                  Instant.now(), Status.FAILED, "The run broke: " + e.getMessage())));
    } finally {
      conductor.close();
      result.complete(state);
    }
  }

  /** Sets {@link #ending} if the run has its answer or can never get one. */
  private boolean conclude() {
    Deliberation deliberation = state.deliberation();
    List<CallKey> asides =
        state.steering().asides().stream()
            .map(Steering.Aside::call)
            .filter(call -> !state.isSettled(call))
            .toList();
    if (deliberation.answer().isPresent() && (asides.isEmpty() || ending != null)) {
      // Whatever becomes of a later question, the run keeps its answer.
      for (CallKey aside : asides) {
        conductor.post(new RunEvent.Lost(Instant.now(), aside, requireNonNull(ending).reason()));
      }
      ending =
          new RunEvent.Ended(
              Instant.now(), deliberation.hasConsensus() ? Status.CONSENSUS : Status.RESOLVED, "");
    } else if (ending == null && deliberation.lastRound().seats().size() < 2) {
      String cause = state.lost().values().iterator().next();
      ending =
          new RunEvent.Ended(
              Instant.now(),
              Status.FAILED,
              "Fewer than two experts could answer, so there is no panel. " + cause);
    }
    return ending != null;
  }

  /** The first reason to end is the one that counts. */
  private void record(List<RunEvent> events) {
    for (RunEvent event : events) {
      if (event instanceof RunEvent.Ended ended && ending == null) {
        ending = ended;
      }
    }
    events.removeIf(RunEvent.Ended.class::isInstance);
    if (!events.isEmpty()) {
      commit(events);
    }
  }

  private void commit(List<RunEvent> events) {
    List<RunState> states = new ArrayList<>();
    events.forEach(event -> states.add((states.isEmpty() ? state : states.getLast()).after(event)));
    state = states.getLast().unsavedBecause(journal.append(events, states.getLast()).orElse(""));
    for (int i = 0; i < events.size(); i++) {
      RunEvent event = events.get(i);
      RunState after = i == events.size() - 1 ? state : states.get(i);
      switch (event) {
        case RunEvent.Finished finished -> conductor.retire(finished.call());
        case RunEvent.Lost lost -> conductor.retire(lost.call());
        default -> {}
      }
      Conductor.tell(() -> listener.onEvent(event, after));
    }
  }

  private void perform(CallKey key, RunState inputs) {
    try {
      ModelRef model = inputs.spec().model(key.speaker());
      Call<Reply> call =
          new Call<>(
              key,
              model,
              () -> prompt(key, inputs, model),
              Workload.output(key.step()),
              new ReplyReader(inputs, key)::read,
              () -> workload.closing(state, key));
      Reply reply = caller.call(call, observer(key));
      List<Citation> citations = shared.citations(reply.texts().collect(joining("\n")));
      if (!citations.isEmpty()) {
        conductor.post(new RunEvent.Cited(Instant.now(), citations));
      }
      conductor.post(new RunEvent.Finished(Instant.now(), key, reply));
    } catch (ModelFailure failure) {
      fail(key, failure);
    } catch (InterruptedException _) {
      // The run is ending, and has said why.
    } catch (RuntimeException | Error e) {
      LOG.error("Call {} broke", key, e);
      end(Status.FAILED, e instanceof InputException ? e.getMessage() + "" : "The run broke: " + e);
    }
  }

  private Prompt prompt(CallKey call, RunState inputs, ModelRef model) {
    Briefing.Written written =
        Briefing.write(inputs, state, call, caller.traits(model), shared.parts(model));
    if (written.abridged()) {
      conductor.post(
          new RunEvent.Noted(
              Instant.now(),
              "The experts' text was abridged in some prompts to fit the context of "
                  + model.shortName()
                  + "."));
    }
    return written.prompt();
  }

  private void fail(CallKey call, ModelFailure failure) {
    if (failure.fault() == Fault.SPENDING_CAP && Workload.isVital(call)) {
      end(Status.STOPPED, failure.getMessage());
    } else if (failure.fault() != Fault.SPENDING_CAP
        && failure.fault().remedy() == Fault.Remedy.STOP) {
      end(Status.FAILED, failure.getMessage());
    } else if (Workload.isVital(call)) {
      end(Status.FAILED, "The chair could not finish. " + failure.getMessage());
    } else {
      conductor.post(new RunEvent.Lost(Instant.now(), call, failure.getMessage()));
    }
  }

  private CallObserver observer(CallKey call) {
    return conductor.observer(
        call,
        charge -> new RunEvent.Charged(Instant.now(), call, charge),
        new CallObserver() {
          @Override
          public void text(String piece) {
            listener.onText(call, piece);
          }

          @Override
          public void retrying(ModelFailure cause, Duration delay) {
            listener.onRetry(call, cause.getMessage(), delay);
          }
        });
  }
}
