package dev.consilium.panel;

import dev.consilium.run.CallKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has become of a run's calls. Only the fold changes one, and only its own copy. */
final class CallLog {
  final Map<CallKey, Reply> replies = new LinkedHashMap<>();
  final Map<CallKey, String> lost = new LinkedHashMap<>();
  final List<PanelEvent.Charged> charges = new ArrayList<>();

  /** Finished calls that are to be made again. Each keeps its reply until it has a new one. */
  private final Set<CallKey> outdated = new HashSet<>();

  CallLog copy() {
    CallLog copy = new CallLog();
    copy.replies.putAll(replies);
    copy.lost.putAll(lost);
    copy.charges.addAll(charges);
    copy.outdated.addAll(outdated);
    return copy;
  }

  void finish(CallKey call, Reply reply) {
    replies.put(call, reply);
    lost.remove(call);
    outdated.remove(call);
  }

  void reopen(List<CallKey> calls) {
    calls.forEach(lost::remove);
    calls.stream().filter(replies::containsKey).forEach(outdated::add);
  }

  boolean isFinished(CallKey call) {
    return replies.containsKey(call) && !outdated.contains(call);
  }
}
