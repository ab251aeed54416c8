package dev.consilium.run;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A consultation in progress. Every method is safe to call from any thread. */
public interface LiveRun {
  /** Everything that has been stored so far. */
  RunState state();

  /** The calls in flight, with what they have streamed. */
  Map<CallKey, Activity> activity();

  /** Completes, never exceptionally, once the run has ended. Its status says how. */
  CompletableFuture<RunState> result();

  /** Closes every connection and keeps what has finished. */
  void stop();

  /** Blocks until the run has ended. */
  default RunState await() {
    return result().join();
  }
}
