package dev.consilium.run;

import java.time.Duration;

/** Follows a run. It is called on the run's own threads, so it must be quick and thread-safe. */
@FunctionalInterface
public interface RunListener {
  RunListener NONE = (_, _) -> {};

  /** Called in order, once {@code event} is stored; {@code state} includes it. */
  void onEvent(RunEvent event, RunState state);

  /** A piece of a reply, as it streams. */
  default void onText(CallKey call, String piece) {}

  /** The call failed and will start afresh after {@code delay}; its text so far is void. */
  default void onRetry(CallKey call, String reason, Duration delay) {}
}
