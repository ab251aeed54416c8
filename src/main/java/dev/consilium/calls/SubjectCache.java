package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import dev.consilium.models.Usage;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Lets the calls that judge one text pay for it once: the first writes it to the provider's cache,
 * and the others follow its first token. That saves little, so it is done only while the model
 * starts its replies promptly and its cache proves to serve them.
 */
final class SubjectCache {
  private static final Duration PATIENCE = Duration.ofMillis(2500);

  private record Entry(ModelRef model, String subject, String schema) {}

  private final Map<Entry, CountDownLatch> written = new ConcurrentHashMap<>();
  private final Map<ModelRef, Boolean> startsPromptly = new ConcurrentHashMap<>();
  private final Set<ModelRef> missed = ConcurrentHashMap.newKeySet();

  /** One attempt's part in this. Closing it lets its followers go. */
  final class Turn implements AutoCloseable {
    private final ModelRef model;
    private final Prompt prompt;
    private final CountDownLatch followers;
    private final boolean follows;
    private long sent;

    private Turn(ModelRef model, Prompt prompt, CountDownLatch followers, boolean follows) {
      this.model = model;
      this.prompt = prompt;
      this.followers = followers;
      this.follows = follows;
    }

    /** What to send. */
    Prompt prompt() {
      return prompt;
    }

    void sending() {
      sent = System.nanoTime();
    }

    void opened() {
      startsPromptly.put(model, System.nanoTime() - sent < PATIENCE.toNanos());
      close();
    }

    void used(Usage usage) {
      if (follows && !usage.estimated() && usage.cacheRead() == 0) {
        missed.add(model);
      }
    }

    @Override
    public void close() {
      followers.countDown();
    }
  }

  Turn await(ModelRef model, ModelTraits traits, Prompt prompt) throws InterruptedException {
    CountDownLatch mine = new CountDownLatch(1);
    if (!prompt.subject().cached()
        || traits.selfHosted()
        || !startsPromptly.getOrDefault(model, false)
        || missed.contains(model)
        || prompt.sharedTokens() + Tokens.estimate(prompt.subject().text())
            < CacheWarmth.SMALLEST_CACHED) {
      return new Turn(model, prompt.withSubjectUncached(), mine, false);
    }
    CountDownLatch first =
        written.putIfAbsent(
            new Entry(model, prompt.subject().text(), String.valueOf(prompt.schema())), mine);
    if (first == null) {
      return new Turn(model, prompt, mine, false);
    }
    return first.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        ? new Turn(model, prompt, mine, true)
        : new Turn(model, prompt.withSubjectUncached(), mine, false);
  }
}
