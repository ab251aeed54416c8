package dev.consilium.desktop.run;

import dev.consilium.desktop.kit.Pacer;
import java.time.Duration;
import java.util.List;
import javafx.util.Subscription;

/**
 * Paints a view's parts in turn, again and again while its run goes on, at the {@link Pacer}'s
 * pace. Each part reads the run as it is by then, so no token ever posts to the UI thread.
 */
final class PollingPainter implements Pacer.Job {
  private static final long SHORTEST_CYCLE = Duration.ofMillis(60).toNanos();

  private final RunViewModel run;
  private final List<Pacer.Job> parts;
  private final Subscription following;
  private long cycleStart = System.nanoTime() - SHORTEST_CYCLE;
  private int next;
  private boolean isAsked;
  private boolean isFollowing;
  private boolean wasRunning;
  private boolean disposed;

  PollingPainter(RunViewModel run, List<Pacer.Job> parts) {
    this.run = run;
    this.parts = parts;
    next = parts.size();
    following = run.stored().subscribe(_ -> repaint());
  }

  /** Paints every part at least once more. */
  void repaint() {
    isAsked = true;
    Pacer.add(this);
  }

  void dispose() {
    disposed = true;
    following.unsubscribe();
  }

  @Override
  public boolean isOnlyFollowing() {
    return isFollowing && !isAsked && run.snapshot().isRunning();
  }

  @Override
  public Pacer.Left step() {
    if (disposed || (next == parts.size() && !isAsked && !wasRunning)) {
      return Pacer.Left.NOTHING;
    }
    if (next == parts.size()) {
      if (System.nanoTime() - cycleStart < SHORTEST_CYCLE) {
        return Pacer.Left.LATER;
      }
      cycleStart = System.nanoTime();
      wasRunning = run.snapshot().isRunning();
      isFollowing = wasRunning && !isAsked;
      isAsked = false;
      next = 0;
    }
    Pacer.Left left = parts.get(next).step();
    if (left != Pacer.Left.NOTHING) {
      return left;
    }
    next++;
    return Pacer.Left.MORE;
  }
}
