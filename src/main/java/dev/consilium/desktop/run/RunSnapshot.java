package dev.consilium.desktop.run;

import dev.consilium.models.Activity;
import dev.consilium.panel.PanelState;
import dev.consilium.panel.steps.Steps;
import dev.consilium.report.StreamingText;
import dev.consilium.run.CallKey;
import dev.consilium.run.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run at one moment: what is stored, and what is in flight. */
record RunSnapshot(PanelState run, Map<CallKey, Activity> activity) {
  boolean isRunning() {
    return run.status() == Status.RUNNING;
  }

  boolean isActive(CallKey call) {
    return activity.containsKey(call) && !run.isSettled(call);
  }

  Stream<CallKey> active() {
    return activity.keySet().stream().filter(this::isActive);
  }

  /** The parts of the answer, with as much as is written of any in flight. */
  List<String> answerParts() {
    return List.of(run.deliberation().answer().orElseGet(() -> draft(Steps.SYNTHESIS.key(run, 1))));
  }

  /** What a call in flight has written in its current attempt. */
  String draft(CallKey call) {
    Activity now = activity.get(call);
    return now == null ? "" : StreamingText.of(run.step(call), now.text());
  }
}
