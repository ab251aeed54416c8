package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Lets one call write a large shared prefix into a provider's cache before its siblings start.
 * Started together, each would pay to write it.
 */
final class CacheWarmth {
  /** Below this the wait for a first token costs more than the writes do. */
  private static final int WORTH_WAITING = 4000;

  /** Anthropic's cache lasts five minutes from its last use. */
  private static final Duration STAYS_WARM = Duration.ofMinutes(4);

  /** A model that reasons in silence must not hold its siblings back for long. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(8);

  private record Entry(ModelRef model, boolean structured) {}

  private final Map<Entry, Instant> warmUntil = new HashMap<>();
  private final Set<Entry> warming = new HashSet<>();
  private final Set<Entry> proven = new HashSet<>();

  /** A call's place at the cache. Closing it unopened lets the next in line try. */
  final class Turn implements AutoCloseable {
    private final Entry entry;
    private final boolean leads;

    private Turn(Entry entry, boolean leads) {
      this.entry = entry;
      this.leads = leads;
    }

    /** Whether the provider has shown that it really serves this prefix from its cache. */
    boolean isWarm() {
      synchronized (CacheWarmth.this) {
        return !leads && proven.contains(entry);
      }
    }

    void used(Usage usage) {
      synchronized (CacheWarmth.this) {
        if (usage.cacheRead() > 0) {
          proven.add(entry);
        }
      }
    }

    void opened() {
      synchronized (CacheWarmth.this) {
        warmUntil.put(entry, Instant.now().plus(STAYS_WARM));
        CacheWarmth.this.notifyAll();
      }
    }

    @Override
    public void close() {
      synchronized (CacheWarmth.this) {
        if (leads) {
          warming.remove(entry);
          CacheWarmth.this.notifyAll();
        }
      }
    }
  }

  synchronized Turn await(ModelRef model, ModelTraits traits, Prompt prompt)
      throws InterruptedException {
    Entry entry = new Entry(model, prompt.schema() != null);
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    boolean matters = !traits.selfHosted() && prompt.sharedTokens() >= WORTH_WAITING;
    while (matters
        && System.nanoTime() < deadline
        && warmUntil.getOrDefault(entry, Instant.MIN).isBefore(Instant.now())) {
      if (warming.add(entry)) {
        return new Turn(entry, true);
      }
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return new Turn(entry, false);
  }
}
