package dev.consilium.desktop.run;

import dev.consilium.report.Markdown;
import dev.consilium.report.StreamingText;
import dev.consilium.run.Activity;
import dev.consilium.run.CallKey;
import dev.consilium.run.RunState;
import dev.consilium.run.Status;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run at one moment: what is stored, and what is in flight. */
record Frame(RunState run, Map<CallKey, Activity> activity) {
  boolean isRunning() {
    return run.status() == Status.RUNNING;
  }

  boolean isActive(CallKey call) {
    return activity.containsKey(call) && !run.isSettled(call);
  }

  Stream<CallKey> active() {
    return activity.keySet().stream().filter(this::isActive);
  }

  /** What a call in flight has written, or why it is waiting. */
  String draft(CallKey call) {
    Activity now = activity.get(call);
    if (now == null) {
      return "";
    }
    return now.retryNotice()
        .map(
            notice -> "*" + StringUtils.capitalize(notice) + ".* " + Markdown.inline(now.trouble()))
        .orElseGet(() -> StreamingText.of(call.step(), now.text()));
  }
}
