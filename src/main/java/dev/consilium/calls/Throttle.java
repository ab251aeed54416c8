package dev.consilium.calls;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import java.util.concurrent.TimeUnit;

/** Limits the calls in flight to one model: halves on a rate limit, and grows back slowly. */
final class Throttle {
  private final int ceiling;
  private double allowed;
  private int inFlight;
  private long successes;
  private long pausedUntil = System.nanoTime();

  Throttle(int ceiling) {
    this.ceiling = ceiling;
    allowed = ceiling;
  }

  synchronized void enter() throws InterruptedException {
    while (true) {
      long pause = pausedUntil - System.nanoTime();
      if (pause > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, pause);
      } else if (inFlight + 1 > allowed) {
        wait();
      } else {
        inFlight++;
        return;
      }
    }
  }

  /** For a call that entered, and was then held up until after the provider asked for a wait. */
  synchronized void awaitPause() throws InterruptedException {
    while (pausedUntil - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, pausedUntil - System.nanoTime());
    }
  }

  synchronized void leave() {
    inFlight--;
    notifyAll();
  }

  synchronized long successes() {
    return successes;
  }

  synchronized void succeeded() {
    successes++;
    allowed = Math.min(ceiling, allowed + 1 / Math.sqrt(allowed));
  }

  /** Holds back every call, since the provider's wait applies to the account. */
  synchronized void failed(ModelFailure failure) {
    long now = System.nanoTime();
    if (failure.fault() == Fault.RATE_LIMIT && pausedUntil - now <= 0) {
      allowed = Math.max(1, Math.min(allowed, inFlight) / 2);
    }
    long until = now + failure.retryAfter().toNanos();
    if (until - pausedUntil > 0) {
      pausedUntil = until;
    }
  }
}
