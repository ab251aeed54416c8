package dev.consilium.panel;

import dev.consilium.calls.Caller;
import dev.consilium.calls.Conductor;
import dev.consilium.calls.Journal;
import dev.consilium.calls.Protocol;
import dev.consilium.calls.SharedMaterial;
import dev.consilium.models.Activity;
import dev.consilium.repository.Library;
import dev.consilium.run.CallKey;
import dev.consilium.run.LiveRun;
import dev.consilium.run.RunListener;
import dev.consilium.support.InputException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A panel at work. */
public final class PanelRun implements LiveRun {
  private final Conductor<CallKey, PanelEvent, PanelState> conductor;
  private final UnaryOperator<String> userText;

  private PanelRun(
      Conductor<CallKey, PanelEvent, PanelState> conductor, UnaryOperator<String> userText) {
    this.conductor = conductor;
    this.userText = userText;
  }

  /**
   * Goes on from {@code state}, which {@code journal} already has. {@code userText} checks and
   * masks what the user adds.
   */
  public static PanelRun start(
      PanelState state,
      SharedMaterial shared,
      Optional<Library> library,
      Caller caller,
      Journal<PanelEvent, PanelState> journal,
      UnaryOperator<String> userText,
      RunListener listener) {
    return new PanelRun(
        Conductor.start(new PanelProtocol(shared, library, caller, listener), state, journal),
        userText);
  }

  @Override
  public PanelState state() {
    PanelState state = conductor.state();
    return conductor.unsaved().map(state::unsavedBecause).orElse(state);
  }

  /** The calls in flight, with what they have streamed. */
  public Map<CallKey, Activity> activity() {
    return conductor.activity();
  }

  @Override
  public CompletableFuture<PanelState> result() {
    return conductor.result().thenApply(_ -> state());
  }

  @Override
  public PanelState await() {
    return result().join();
  }

  @Override
  public void stop() {
    conductor.end(new Protocol.Ending(false, "Stopped before the panel had finished."));
  }

  @Override
  public void addFact(String text) {
    add(new PanelEvent.FactAdded(Instant.now(), userText.apply(text), null));
  }

  @Override
  public void answer(String question, String answer) {
    add(new PanelEvent.FactAdded(Instant.now(), userText.apply(answer), userText.apply(question)));
  }

  private void add(PanelEvent.FactAdded fact) {
    if (state().isConcluded() || !conductor.post(List.of(fact))) {
      throw new InputException(
          "The run has ended, so the fact was not added: give it with one more round instead.");
    }
  }
}
