package dev.consilium.run;

import java.util.concurrent.CompletableFuture;

/** A panel run or an exchange in a room, in progress. Every method is safe on any thread. */
public interface Live<R> {
  /** Completes, never exceptionally, once it has ended. The result says how. */
  CompletableFuture<? extends R> result();

  /** Closes every connection and keeps what has finished. */
  void stop();

  /** Blocks until it has ended. */
  default R await() {
    return result().join();
  }
}
