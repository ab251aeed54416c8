package dev.consilium.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** On Ctrl-C, stops the work in hand and holds the JVM until the command has reported it. */
final class OnInterrupt implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final CountDownLatch reported = new CountDownLatch(1);
  private final Thread hook;

  OnInterrupt(Runnable stop) {
    hook = Thread.ofPlatform().name("interrupt").unstarted(() -> stopAndWait(stop));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void stopAndWait(Runnable stop) {
    stop.run();
    try {
      var _ = reported.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    reported.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // Already shutting down. Waiting keeps our own exit status from replacing the signal's.
      LockSupport.parkNanos(PATIENCE.toNanos());
    }
  }
}
