package dev.consilium.models.http;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** A response body that closes itself after too long a silence, which HttpClient never does. */
public final class WatchedStream extends ProxyInputStream {
  private final Thread watchdog;
  private volatile long lastHeard = System.nanoTime();
  private volatile boolean stalled;

  public WatchedStream(InputStream body, Duration silence) {
    this(body, () -> silence, silence);
  }

  /** For an {@code allowed} silence that changes as the body is read, down to {@code shortest}. */
  WatchedStream(InputStream body, Supplier<Duration> allowed, Duration shortest) {
    super(body);
    watchdog =
        Thread.ofVirtual().name("stream-watchdog").start(() -> watch(body, allowed, shortest));
  }

  public boolean stalled() {
    return stalled;
  }

  private void watch(InputStream body, Supplier<Duration> allowed, Duration shortest) {
    try {
      for (long left; (left = allowed.get().toNanos() + lastHeard - System.nanoTime()) > 0; ) {
        Thread.sleep(Duration.ofNanos(Math.min(left, shortest.toNanos())));
      }
      stalled = true;
      IOUtils.closeQuietly(body);
    } catch (InterruptedException _) {
      // The stream ended in time.
    }
  }

  @Override
  protected void afterRead(int count) {
    lastHeard = System.nanoTime();
  }

  @Override
  public void close() throws IOException {
    watchdog.interrupt();
    super.close();
  }
}
