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

  /**
   * A long prefix takes longer to read and costs more to write again, so it is worth more patience.
   * But a model that reasons in silence must not hold its siblings back for ever.
   */
  static Duration patience(int sharedTokens) {
    return Duration.ofMillis(Math.clamp(sharedTokens, 8_000, 60_000));
  }

  /** The least that both Anthropic's and OpenAI's current models cache. */
  static final int SMALLEST_CACHED = 1024;

  /** No provider caches less than this for certain. */
  private static final int SURELY_CACHED = 5000;

  /** Each model caches the shared material once with the schema and once without. */
  record Prefix(ModelRef model, boolean structured) {}

  private final Map<Prefix, Instant> warmUntil = new HashMap<>();
  private final Set<Prefix> warming = new HashSet<>();
  private final Set<String> proven = new HashSet<>();
  private final Set<String> missed = new HashSet<>();

  /** A call's place at the cache. Closing it unopened lets the next in line try. */
  final class Turn implements AutoCloseable {
    private final Prefix prefix;
    private final int sharedTokens;
    private final boolean leads;
    private boolean shouldHit;

    private Turn(Prefix prefix, int sharedTokens, boolean leads) {
      this.sharedTokens = sharedTokens;
      this.prefix = prefix;
      this.leads = leads;
    }

    void used(Usage usage) {
      synchronized (CacheWarmth.this) {
        if (usage.cacheRead() + usage.cacheWrite() > 0) {
          proven.add(prefix.model().connection());
        }
        if (shouldHit
            && !usage.estimated()
            && usage.cacheRead() * 2 < Math.min(usage.input(), sharedTokens)) {
          missed.add(prefix.model().connection());
        }
      }
    }

    void sending() {
      shouldHit = sharedTokens >= SURELY_CACHED && isWarm(prefix);
    }

    void opened() {
      synchronized (CacheWarmth.this) {
        warmUntil.put(prefix, Instant.now().plus(STAYS_WARM));
        CacheWarmth.this.notifyAll();
      }
    }

    @Override
    public void close() {
      synchronized (CacheWarmth.this) {
        if (leads) {
          warming.remove(prefix);
          CacheWarmth.this.notifyAll();
        }
      }
    }
  }

  synchronized boolean isWarm(Prefix prefix) {
    return warmUntil.getOrDefault(prefix, Instant.MIN).isAfter(Instant.now());
  }

  /** Whether a prefix of this size is worth expecting from the cache once it is warm. */
  synchronized boolean mayServe(Prefix prefix, int sharedTokens) {
    return sharedTokens >= SURELY_CACHED && !missed.contains(prefix.model().connection());
  }

  /** Whether it is warm now, at a provider that has reported caching and has not missed. */
  synchronized boolean willServe(Prefix prefix, int sharedTokens) {
    return isWarm(prefix)
        && mayServe(prefix, sharedTokens)
        && proven.contains(prefix.model().connection());
  }

  synchronized Turn await(ModelRef model, ModelTraits traits, Prompt prompt)
      throws InterruptedException {
    Prefix prefix = new Prefix(model, prompt.schema() != null);
    long deadline = System.nanoTime() + patience(prompt.sharedTokens()).toNanos();
    boolean matters = !traits.selfHosted() && prompt.sharedTokens() >= WORTH_WAITING;
    while (matters && System.nanoTime() < deadline && !isWarm(prefix)) {
      if (warming.add(prefix)) {
        return new Turn(prefix, prompt.sharedTokens(), true);
      }
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return new Turn(prefix, prompt.sharedTokens(), false);
  }
}
