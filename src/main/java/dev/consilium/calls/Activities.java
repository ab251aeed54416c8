package dev.consilium.calls;

import dev.consilium.models.Activity;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text and retries of calls in flight, written by their threads and read by any other. */
final class Activities<K> {
  private static final class Draft {
    private final StringBuilder text = new StringBuilder();
    private @Nullable Instant retryAt;
    private String trouble = "";
    private boolean thinking;
  }

  private final Map<K, Draft> drafts = new LinkedHashMap<>();

  public synchronized void begin(K call) {
    drafts.put(call, new Draft());
  }

  public synchronized void append(K call, String piece) {
    Draft draft = drafts.computeIfAbsent(call, _ -> new Draft());
    draft.text.append(piece);
    draft.thinking = false;
  }

  public synchronized void think(K call) {
    drafts.computeIfAbsent(call, _ -> new Draft()).thinking = true;
  }

  public synchronized void retry(K call, String trouble, Duration delay) {
    Draft waiting = new Draft();
    waiting.retryAt = Instant.now().plus(delay);
    waiting.trouble = trouble;
    drafts.put(call, waiting);
  }

  public synchronized void end(K call) {
    drafts.remove(call);
  }

  public synchronized Map<K, Activity> snapshot() {
    Map<K, Activity> now = new LinkedHashMap<>();
    drafts.forEach(
        (call, d) ->
            now.put(call, new Activity(d.text.toString(), d.retryAt, d.trouble, d.thinking)));
    return now;
  }
}
