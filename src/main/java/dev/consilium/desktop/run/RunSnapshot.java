package dev.consilium.desktop.run;

import static java.util.Objects.requireNonNull;

import dev.consilium.models.Activity;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.StreamingText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run at one moment: what is stored, and what is in flight. */
record RunSnapshot(PanelState run, Map<CallKey, Activity> activity) {
  private static final int OPENING = 1000;

  boolean isRunning() {
    return run.status() == Status.RUNNING;
  }

  boolean isActive(CallKey call) {
    return activity.containsKey(call) && !run.isSettled(call);
  }

  boolean isThinking(CallKey call) {
    return isActive(call) && requireNonNull(activity.get(call)).thinking();
  }

  Stream<CallKey> active() {
    return activity.keySet().stream().filter(this::isActive);
  }

  /** Whether there is an answer that nothing is about to change. */
  boolean hasAnswer() {
    return run.isFinal() || (!isRunning() && run.deliberation().answer().isPresent());
  }

  /** A message sets the run going again, and leaves its answer as it was. */
  PanelState answered() {
    return run.lastAnswered().filter(_ -> run.isFinal()).orElse(run);
  }

  /** Whether a first take is being written, or is about to be. */
  boolean awaitsFirstTake() {
    return isRunning() && Steps.DRAFT.calls(run).anyMatch(call -> !run.isSettled(call));
  }

  /** What a call in flight has written in its current attempt. */
  String draft(CallKey call) {
    return draft(call, Integer.MAX_VALUE);
  }

  /** The start of its {@link #draft}, which is far quicker to make. */
  String opening(CallKey call) {
    return draft(call, OPENING);
  }

  private String draft(CallKey call, int longest) {
    Activity now = activity.get(call);
    return now == null
        ? ""
        : StreamingText.of(run.step(call), StringUtils.left(now.text(), longest));
  }
}
