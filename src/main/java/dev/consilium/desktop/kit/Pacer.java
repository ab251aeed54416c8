package dev.consilium.desktop.kit;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import javafx.animation.AnimationTimer;

/**
 * Gives jobs their turns on the UI thread, for a few milliseconds of each pulse. However many views
 * are being built or painted, the window goes on drawing and hears the user. For the UI thread.
 */
public final class Pacer {
  /** No step begins after this much of a pulse, which has its styles and layout still to do. */
  private static final long BUDGET = Duration.ofMillis(4).toNanos();

  /** A long step begins only before this much. */
  private static final long FRESH = Duration.ofMillis(1).toNanos();

  private static final SequencedSet<Job> JOBS = new LinkedHashSet<>();
  private static final AnimationTimer PULSES =
      new AnimationTimer() {
        @Override
        public void handle(long now) {
          work();
        }
      };

  private static long began;

  /** What a job has left after a step. */
  public enum Left {
    NOTHING,
    MORE,
    /** More, but not in this pulse. */
    LATER
  }

  /** Work that is done in steps of a few milliseconds. */
  public interface Job {
    Left step();

    /** Whether it has done all that was asked, and goes on only in case its subject changes. */
    default boolean isOnlyFollowing() {
      return false;
    }

    static Job of(Runnable step) {
      return () -> {
        step.run();
        return Left.NOTHING;
      };
    }

    /** One step that can fill a pulse, such as drawing a text, and so waits for a fresh one. */
    static Job ofLong(Runnable step) {
      return () -> isFresh() ? of(step).step() : Left.LATER;
    }
  }

  private Pacer() {}

  /** Adding one that has not finished changes nothing. */
  public static void add(Job job) {
    JOBS.add(job);
    PULSES.start();
  }

  /** Whether every view is built, and has been painted since its last change. */
  public static boolean isIdle() {
    return JOBS.stream().allMatch(Job::isOnlyFollowing);
  }

  /** Whether this pulse still has room for a long step. */
  static boolean isFresh() {
    return System.nanoTime() - began < FRESH;
  }

  private static void work() {
    began = System.nanoTime();
    for (int waiting = 0; waiting < JOBS.size() && System.nanoTime() - began < BUDGET; ) {
      Job job = JOBS.removeFirst();
      Left left = job.step();
      if (left != Left.NOTHING) {
        JOBS.add(job);
      }
      waiting = left == Left.LATER ? waiting + 1 : 0;
    }
    if (JOBS.isEmpty()) {
      PULSES.stop();
    }
  }
}
