package dev.consilium.panel;

import static java.util.Objects.requireNonNull;

import dev.consilium.calls.Activities;
import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Charge;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.run.Activity;
import dev.consilium.run.CallKey;
import dev.consilium.run.Deliberation;
import dev.consilium.run.LiveRun;
import dev.consilium.run.Reply;
import dev.consilium.run.RunEvent;
import dev.consilium.run.RunListener;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import dev.consilium.run.Step;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A panel at work. Each call has a virtual thread and posts what happened to one conducting thread,
 * which stores it and then starts whatever has become possible.
 */
public final class PanelRun implements LiveRun {
  private static final Logger LOG = LoggerFactory.getLogger(PanelRun.class);

  private final Caller caller;
  private final Journal journal;
  private final RunListener listener;
  private final SharedMaterial shared;
  private final BlockingQueue<RunEvent> inbox = new LinkedBlockingQueue<>();
  private final Map<CallKey, Thread> calls = new HashMap<>();
  private final Activities<CallKey> activities = new Activities<>();
  private final CompletableFuture<RunState> result = new CompletableFuture<>();
  private volatile RunState state;
  private RunEvent.@Nullable Ended ending;

  private PanelRun(
      RunState state, SharedMaterial shared, Caller caller, Journal journal, RunListener listener) {
    this.state = state;
    this.caller = caller;
    this.journal = journal;
    this.listener = listener;
    this.shared = shared;
  }

  /** Goes on from {@code state}, which is already stored. */
  public static PanelRun start(
      RunState state, SharedMaterial shared, Caller caller, Journal journal, RunListener listener) {
    PanelRun run = new PanelRun(state, shared, caller, journal, listener);
    Thread.ofVirtual().name("run-" + state.spec().id()).start(run::conduct);
    return run;
  }

  @Override
  public RunState state() {
    return state;
  }

  @Override
  public Map<CallKey, Activity> activity() {
    return activities.snapshot();
  }

  @Override
  public CompletableFuture<RunState> result() {
    return result.copy();
  }

  @Override
  public void stop() {
    end(Status.STOPPED, "Stopped before the panel had finished.");
  }

  private void end(Status status, String reason) {
    inbox.add(new RunEvent.Ended(Instant.now(), status, reason));
  }

  private void conduct() {
    try {
      while (ending == null && !conclude()) {
        Schedule.ready(state).forEach(call -> calls.computeIfAbsent(call, this::launch));
        record(new ArrayList<>(List.of(inbox.take())));
      }
      calls.values().forEach(Thread::interrupt);
      for (Thread call : calls.values()) {
        call.join();
      }
      record(new ArrayList<>());
      RunEvent.Ended ended = requireNonNull(ending);
      commit(List.of(new RunEvent.Ended(Instant.now(), ended.status(), ended.reason())));
    } catch (RuntimeException | InterruptedException e) {
      LOG.error("Run {} broke", state.spec().id(), e);
      calls.values().forEach(Thread::interrupt);
      state =
          state.after(
              new RunEvent.Ended(Instant.now(), Status.FAILED, "The run broke: " + e.getMessage()));
    } finally {
      result.complete(state);
    }
  }

  /** Sets {@link #ending} if the run has its answer or can never get one. */
  private boolean conclude() {
    Deliberation deliberation = state.deliberation();
    if (deliberation.answer().isPresent()) {
      ending =
          new RunEvent.Ended(
              Instant.now(), deliberation.hasConsensus() ? Status.CONSENSUS : Status.RESOLVED, "");
    } else if (deliberation.lastRound().seats().size() < 2) {
      String cause = state.lost().values().iterator().next();
      ending =
          new RunEvent.Ended(
              Instant.now(),
              Status.FAILED,
              "Fewer than two experts could answer, so there is no panel. " + cause);
    }
    return ending != null;
  }

  /** Takes in everything that has been posted. The first reason to end is the one that counts. */
  private void record(List<RunEvent> events) {
    inbox.drainTo(events);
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
    journal.append(events, states.getLast());
    state = states.getLast();
    for (int i = 0; i < events.size(); i++) {
      RunEvent event = events.get(i);
      RunState after = states.get(i);
      switch (event) {
        case RunEvent.Finished finished -> retire(finished.call());
        case RunEvent.Lost lost -> retire(lost.call());
        default -> {}
      }
      tell(() -> listener.onEvent(event, after));
    }
  }

  private void retire(CallKey call) {
    calls.remove(call);
    activities.end(call);
  }

  private Thread launch(CallKey call) {
    RunState inputs = state;
    return Thread.ofVirtual()
        .name("call-" + Words.lower(call.step()))
        .start(() -> perform(call, inputs));
  }

  private void perform(CallKey key, RunState inputs) {
    try {
      ModelRef model = inputs.spec().model(key.speaker());
      Briefing.Written written =
          Briefing.write(inputs, key, caller.traits(model), shared.parts(model));
      if (written.abridged()) {
        inbox.add(
            new RunEvent.Noted(
                Instant.now(),
                "The experts' text was abridged in some prompts to fit the context of "
                    + model.shortName()
                    + "."));
      }
      Call<Reply> call =
          new Call<>(
              model,
              written.prompt(),
              Workload.output(key.step()),
              new ReplyReader(inputs, key)::read);
      Reply reply = caller.call(call, new Observer(key));
      inbox.add(new RunEvent.Finished(Instant.now(), key, reply));
      return;
    } catch (ModelFailure failure) {
      fail(key, failure);
    } catch (InterruptedException _) {
      // The run is ending, and has said why.
    } catch (RuntimeException | Error e) {
      LOG.error("Call {} broke", key, e);
      end(Status.FAILED, e instanceof InputException ? e.getMessage() + "" : "The run broke: " + e);
    }
    activities.end(key);
  }

  private void fail(CallKey call, ModelFailure failure) {
    if (failure.fault().remedy() == Fault.Remedy.STOP) {
      end(
          failure.fault() == Fault.SPENDING_CAP ? Status.STOPPED : Status.FAILED,
          failure.getMessage());
    } else if (call.step() == Step.RESOLUTION || call.step() == Step.SYNTHESIS) {
      end(Status.FAILED, "The chair could not finish. " + failure.getMessage());
    } else {
      inbox.add(new RunEvent.Lost(Instant.now(), call, failure.getMessage()));
    }
  }

  /** A failing listener must not take the run down with it. */
  private static void tell(Runnable notification) {
    try {
      notification.run();
    } catch (RuntimeException e) {
      LOG.warn("A listener failed", e);
    }
  }

  private final class Observer implements CallObserver {
    private final CallKey call;

    Observer(CallKey call) {
      this.call = call;
    }

    @Override
    public void attempting() {
      activities.begin(call);
    }

    @Override
    public void text(String piece) {
      activities.append(call, piece);
      tell(() -> listener.onText(call, piece));
    }

    @Override
    public void retrying(ModelFailure cause, Duration delay) {
      activities.retry(call, cause.getMessage(), delay);
      tell(() -> listener.onRetry(call, cause.getMessage(), delay));
    }

    @Override
    public void charged(Charge charge) {
      inbox.add(new RunEvent.Charged(Instant.now(), call, charge));
    }
  }
}
