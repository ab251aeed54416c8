package dev.consilium.models;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** A response body that closes itself after too long a silence, which HttpClient never does. */
public final class WatchedStream extends ProxyInputStream {
  private final Duration silence;
  private final Thread watchdog;
  private volatile long deadline;
  private volatile boolean stalled;

  /** Allows {@code firstWait} for the first byte and {@code silence} between any two later ones. */
  public WatchedStream(InputStream body, Duration firstWait, Duration silence) {
    super(body);
    this.silence = silence;
    deadline = System.nanoTime() + firstWait.toNanos();
    watchdog = Thread.ofVirtual().name("stream-watchdog").start(() -> watch(body));
  }

  public boolean stalled() {
    return stalled;
  }

  private void watch(InputStream body) {
    try {
      for (long left; (left = deadline - System.nanoTime()) > 0; ) {
        Thread.sleep(Duration.ofNanos(Math.min(left, silence.toNanos())));
      }
      stalled = true;
      IOUtils.closeQuietly(body);
    } catch (InterruptedException _) {
      // The stream ended in time.
    }
  }

  @Override
  protected void afterRead(int count) {
    deadline = System.nanoTime() + silence.toNanos();
  }

  @Override
  public void close() throws IOException {
    watchdog.interrupt();
    super.close();
  }
}
