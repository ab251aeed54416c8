package dev.consilium.desktop.run;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;

/**
 * Repaints a live view's parts in turn, one or two to a pulse. However many streams there are, a
 * pulse does a bounded amount of work, and no token ever posts to the UI thread.
 */
final class Painter extends AnimationTimer {
  private static final long SHORTEST_CYCLE = Duration.ofMillis(60).toNanos();
  private static final long PULSE_BUDGET = Duration.ofMillis(1).toNanos();

  private final Supplier<Frame> source;
  private final List<Consumer<Frame>> parts;
  private long cycleStart;
  private int next;
  private boolean disposed;
  private int paintedSinceEnd;

  Painter(Supplier<Frame> source, List<Consumer<Frame>> parts) {
    this.source = source;
    this.parts = parts;
  }

  void paintAll() {
    Frame frame = source.get();
    parts.forEach(part -> part.accept(frame));
    paintedSinceEnd = 0;
    if (frame.isRunning() && !disposed) {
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
    long began = System.nanoTime();
    Frame frame = source.get();
    int painted = 0;
    do {
      parts.get(next).accept(frame);
      next = (next + 1) % parts.size();
      painted++;
    } while (next != 0 && painted < 2 && System.nanoTime() - began < PULSE_BUDGET);
    paintedSinceEnd = frame.isRunning() ? 0 : paintedSinceEnd + painted;
    if (paintedSinceEnd >= parts.size()) {
      stop();
    }
  }
}
