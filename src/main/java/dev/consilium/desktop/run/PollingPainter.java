package dev.consilium.desktop.run;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;

/**
 * Paints a view's parts in turn, one to a pulse. However many streams there are, a pulse does a
 * bounded amount of work, and no token ever posts to the UI thread.
 */
final class PollingPainter extends AnimationTimer {
  private static final long SHORTEST_CYCLE = Duration.ofMillis(60).toNanos();

  /** A part that takes less than this had nothing to do, so the next can share its pulse. */
  private static final long IDLE_PART = Duration.ofNanos(300_000).toNanos();

  private final Supplier<RunSnapshot> source;
  private final List<Consumer<RunSnapshot>> parts;
  private long cycleStart;
  private int next;
  private int paintedSinceEnd;
  private boolean disposed;

  PollingPainter(Supplier<RunSnapshot> source, List<Consumer<RunSnapshot>> parts) {
    this.source = source;
    this.parts = parts;
  }

  /** Paints every part at least once more, and goes on for as long as the run does. */
  void repaint() {
    paintedSinceEnd = 0;
    if (!disposed) {
      start();
    }
  }

  /** A reload that arrives after its view has gone must not start the timer again. */
  void dispose() {
    disposed = true;
    stop();
  }

  @Override
  public void handle(long now) {
    if (next == 0) {
      if (now - cycleStart < SHORTEST_CYCLE) {
        return;
      }
      cycleStart = now;
    }
    RunSnapshot snapshot = source.get();
    long began;
    do {
      began = System.nanoTime();
      parts.get(next).accept(snapshot);
      next = (next + 1) % parts.size();
      paintedSinceEnd = snapshot.isRunning() ? 0 : paintedSinceEnd + 1;
    } while (next != 0 && System.nanoTime() - began < IDLE_PART);
    if (paintedSinceEnd >= parts.size()) {
      stop();
    }
  }
}
