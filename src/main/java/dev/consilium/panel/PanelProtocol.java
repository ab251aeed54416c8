package dev.consilium.panel;

import static java.util.stream.Collectors.joining;

import dev.consilium.attachments.Citation;
import dev.consilium.calls.Call;
import dev.consilium.calls.CallObserver;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.Protocol;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Charge;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.Prompt;
import dev.consilium.repository.Library;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunListener;
import dev.consilium.run.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Makes each call that the graph offers, until there is an answer or cannot be. */
final class PanelProtocol implements Protocol<CallKey, PanelEvent, PanelState> {
  /** How long the others wait for a call that goes first and is itself held up. */
  private static final Duration HEAD_START = Duration.ofSeconds(2);

  /** A small server takes one call at a time, and a cold cache one writer. */
  private final CountDownLatch firstIsSent = new CountDownLatch(1);

  private final SharedMaterial shared;
  private final Optional<Library> library;
  private final Caller caller;
  private final RunListener listener;
  private final Workload workload;

  PanelProtocol(
      SharedMaterial shared, Optional<Library> library, Caller caller, RunListener listener) {
    this.shared = shared;
    this.library = library;
    this.caller = caller;
    this.listener = listener;
    workload = new Workload(shared);
  }

  @Override
  public PanelState after(PanelState run, PanelEvent event) {
    return run.after(event);
  }

  @Override
  public List<PanelEvent> consequences(PanelState run, PanelEvent event) {
    return run.graph().consequences(run, event);
  }

  @Override
  public List<CallKey> next(PanelState run, Set<CallKey> underWay) {
    return run.graph().ready(run);
  }

  /** A dropped seat may still have reviews under way, which nothing waits for. */
  @Override
  public boolean isOver(PanelState run) {
    return run.isConcluded()
        ? run.graph().ready(run).isEmpty()
        : run.graph().obstacle(run).isPresent();
  }

  @Override
  public List<PanelEvent> perform(
      CallKey call, PanelState inputs, Conductor<CallKey, PanelEvent, PanelState> conductor)
      throws InterruptedException {
    Step step = inputs.step(call);
    if (!step.goesFirst()
        && firstIsSent.getCount() > 0
        && inputs.graph().ready(inputs).stream().anyMatch(due -> inputs.step(due).goesFirst())) {
      var _ = firstIsSent.await(HEAD_START.toMillis(), TimeUnit.MILLISECONDS);
    }
    ModelRef model = step.model(inputs.spec(), call);
    Supplier<Prompt> prompt =
        () -> {
          PromptWriter.Written written =
              PromptWriter.write(
                  inputs,
                  conductor.state(),
                  call,
                  caller.traits(model),
                  step.seesAttachments() ? shared.parts(model) : shared.withoutAttachments());
          if (written.abridged()) {
            conductor.post(
                List.of(
                    new PanelEvent.Noted(
                        Instant.now(),
                        "The experts' text was abridged in some prompts to fit the context of "
                            + model.shortName()
                            + ".")));
          }
          return written.prompt();
        };
    Reply reply =
        caller.call(
            new Call<>(
                call,
                model,
                prompt,
                step.usualTokens(inputs),
                text -> step.read(inputs, call, text),
                () -> workload.closing(conductor.state(), call)),
            conductor.observer(call, relay(call, conductor::state)));
    if (reply instanceof Readings asked) {
      Readings answered =
          asked.answered(
              call.speaker().equals(CallKey.CHAIR) ? library.map(Library::inAHurry) : library,
              step.looks(inputs, call),
              inputs.spec().material().tokensPerTurn());
      // A look that was cut short would be stored as finding nothing.
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return List.of(new PanelEvent.Finished(Instant.now(), step.storedAs(call, reply), answered));
    }
    List<Citation> citations =
        shared.citations(
            reply.texts().collect(joining("\n")), new Evidence(conductor.state()).all());
    PanelEvent finished = new PanelEvent.Finished(Instant.now(), call, reply);
    return citations.isEmpty()
        ? List.of(finished)
        : List.of(new PanelEvent.Cited(Instant.now(), citations), finished);
  }

  /** An early edit is of no use once another round has opened, or another edit has been ordered. */
  private static boolean isSuperseded(CallKey call, PanelState run) {
    Step step = run.step(call);
    return step.need(call) == Step.Need.VITAL && step.calls(run).noneMatch(call::equals);
  }

  private CallObserver relay(CallKey call, Supplier<PanelState> latest) {
    return new CallObserver() {
      @Override
      public boolean isWanted() {
        return !isSuperseded(call, latest.get());
      }

      @Override
      public void attempting() {
        firstIsSent.countDown();
      }

      @Override
      public void text(String piece) {
        listener.onText(call, piece);
      }

      @Override
      public void retrying(ModelFailure cause, Duration delay) {
        listener.onRetry(call, cause.getMessage(), delay);
      }
    };
  }

  /**
   * When money runs short, only a vital call stops the run: the others are given up so that it
   * still has an answer.
   */
  @Override
  public Setback<PanelEvent> failed(CallKey call, PanelState run, ModelFailure failure) {
    firstIsSent.countDown();
    if (isSuperseded(call, run)) {
      return new Setback<>(List.of(), Optional.empty());
    }
    boolean capped = failure.fault() == Fault.SPENDING_CAP;
    boolean hopeless = failure.fault().remedy() == Fault.Remedy.STOP;
    if (run.step(call).need(call) != Step.Need.VITAL && (capped || !hopeless)) {
      return new Setback<>(
          List.of(new PanelEvent.Lost(Instant.now(), call, failure.getMessage())),
          Optional.empty());
    }
    return new Setback<>(
        List.of(),
        Optional.of(
            new Ending(
                !capped, (hopeless ? "" : "The chair could not finish. ") + failure.getMessage())));
  }

  @Override
  public PanelEvent charged(CallKey call, Charge charge) {
    return new PanelEvent.Charged(Instant.now(), call, charge);
  }

  @Override
  public List<PanelEvent> close(PanelState run, Optional<Ending> ending, Set<CallKey> cutOff) {
    Ending why =
        ending.orElseGet(
            () ->
                new Ending(
                    true, run.graph().obstacle(run).orElse("The panel had no call left to make.")));
    return Closing.of(
        run, Instant.now(), why.failed() ? Status.FAILED : Status.STOPPED, why.reason());
  }

  @Override
  public void stored(PanelEvent event, PanelState run) {
    Conductor.tell(() -> listener.onEvent(event, run));
  }
}
