package dev.consilium.calls;

import static java.util.Objects.requireNonNull;

import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dev.failsafe.function.CheckedPredicate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Makes model calls for one consultation. Every provider's faults are handled here. */
public final class Caller {
  private static final int RETRIES = 4;

  /** Rate limits in a row, with no call to the model getting through meanwhile. */
  private static final int RATE_LIMIT_STRIKES = 8;

  private final ModelSource models;
  private final Throttles throttles;
  private final Duration firstBackoff;

  private final Budget budget;
  private final SubjectCache subjects = new SubjectCache();

  public Caller(ModelSource models, Throttles throttles, Budget budget, Duration firstBackoff) {
    this.budget = budget;
    this.models = models;
    this.throttles = throttles;
    this.firstBackoff = firstBackoff;
  }

  public ModelTraits traits(ModelRef model) {
    return models.traits(model);
  }

  /**
   * Blocks until there is a usable reply, or throws the last {@link ModelFailure}. A call that is
   * no longer wanted throws a {@link CancellationException}.
   */
  public <T> T call(Call<T> call, CallObserver observer) throws InterruptedException {
    AtomicReference<SecondAsk> reminder = new AtomicReference<>(SecondAsk.NONE);
    RetryPolicy<T> askAgain =
        Caller.<T>retrying(Fault.Remedy.ASK_AGAIN, 1, observer)
            .onRetry(
                event ->
                    reminder.set(
                        SecondAsk.after(
                            (ModelFailure) event.getLastException(), traits(call.model()))))
            .build();
    try {
      return Failsafe.with(
              List.of(
                  askAgain,
                  this.<T>backingOff(Fault.Remedy.RETRY, RETRIES, observer).build(),
                  this.<T>backingOff(Fault.Remedy.WAIT, -1, observer)
                      .abortOn(hopeless(call.model()))
                      .build()))
          .get(() -> attempt(call, requireNonNull(reminder.get()), observer));
    } catch (FailsafeException e) {
      if (e.getCause() instanceof InterruptedException interrupted) {
        // Failsafe sets the flag again, but the exception already says it.
        var _ = Thread.interrupted();
        throw interrupted;
      }
      throw e;
    }
  }

  /**
   * On a low tier a call may be refused many times while the run advances, and must keep its place.
   */
  private CheckedPredicate<Throwable> hopeless(ModelRef model) {
    Throttle throttle = throttles.of(model, models.traits(model));
    AtomicLong successes = new AtomicLong(-1);
    AtomicInteger strikes = new AtomicInteger();
    return _ -> {
      if (successes.getAndSet(throttle.successes()) != successes.get()) {
        strikes.set(0);
      }
      return strikes.incrementAndGet() >= RATE_LIMIT_STRIKES;
    };
  }

  private <T> RetryPolicyBuilder<T> backingOff(
      Fault.Remedy remedy, int retries, CallObserver observer) {
    return Caller.<T>retrying(remedy, retries, observer)
        .withBackoff(firstBackoff, firstBackoff.multipliedBy(30))
        .withJitter(0.25);
  }

  private static <T> RetryPolicyBuilder<T> retrying(
      Fault.Remedy remedy, int retries, CallObserver observer) {
    return RetryPolicy.<T>builder()
        .handleIf(error -> error instanceof ModelFailure f && f.fault().remedy() == remedy)
        .withMaxRetries(retries)
        .onRetryScheduled(
            event -> {
              // The throttle adds whatever is left of the provider's own wait.
              ModelFailure failure = (ModelFailure) event.getLastException();
              observer.retrying(failure, ObjectUtils.max(event.getDelay(), failure.retryAfter()));
            });
  }

  private <T> T attempt(Call<T> call, SecondAsk reminder, CallObserver observer)
      throws InterruptedException {
    Throttle throttle = throttles.of(call.model(), models.traits(call.model()));
    throttle.enter();
    try {
      Sent<T> sent = Sent.again(0);
      while (sent.reply().isEmpty()) {
        sent = send(call, reminder, observer, throttle, sent.cutAt());
      }
      return sent.reply().get();
    } catch (ModelFailure failure) {
      if (failure.fault().remedy() != Fault.Remedy.STOP) {
        throttle.failed(failure);
      }
      throw failure;
    } finally {
      throttle.leave();
    }
  }

  /**
   * With no reply, the model did nothing wrong, and is asked the same in a way that suits it or
   * with more room.
   *
   * @param cutAt the lowered output limit that cut this call's last reply, or zero
   */
  private record Sent<T>(Optional<T> reply, int cutAt) {
    static <T> Sent<T> again(int cutAt) {
      return new Sent<>(Optional.empty(), cutAt);
    }
  }

  private <T> Sent<T> send(
      Call<T> call, SecondAsk reminder, CallObserver observer, Throttle throttle, int cutAt)
      throws InterruptedException {
    ModelTraits traits = models.traits(call.model());
    Prompt first = call.prompt().get();
    Prompt prompt = reminder.of(first);
    boolean reshaped = reminder.reshapes(first);
    try (CacheWarmth.Turn cache = budget.warmth().await(call.model(), traits, prompt);
        SubjectCache.Turn subject = subjects.await(call.model(), traits, prompt);
        Budget.Reservation money = budget.reserve(call.planned(prompt), call.closing(), cutAt)) {
      throttle.awaitPause();
      LanguageModel model = models.open(call.model());
      // While it waited, a sibling may have learned what the server takes or charges.
      if (!models.traits(call.model()).equals(traits)) {
        return Sent.again(cutAt);
      }
      if (!observer.isWanted()) {
        throw new CancellationException();
      }
      observer.attempting();
      cache.sending();
      subject.sending();
      int limit = money.outputLimit();
      try {
        String reply =
            Thoughts.removedFrom(
                model.complete(
                    subject.prompt(),
                    limit,
                    listener(
                        cache,
                        subject,
                        money,
                        observer,
                        !reshaped,
                        traits.output().opensInThought())));
        throttle.succeeded();
        T value = call.reader().apply(reshaped ? SecondAsk.prose(reply) : reply);
        money.delivered();
        return new Sent<>(Optional.of(value), cutAt);
      } catch (ModelFailure failure) {
        if (failure.fault() == Fault.ADAPTED) {
          return Sent.again(cutAt);
        }
        if (failure.fault() == Fault.TRUNCATED && money.wasTooLittle()) {
          return Sent.again(limit);
        }
        throw failure;
      }
    }
  }

  private static LanguageModel.Listener listener(
      CacheWarmth.Turn cache,
      SubjectCache.Turn subject,
      Budget.Reservation money,
      CallObserver observer,
      boolean streams,
      boolean opensInThought) {
    ThoughtFilter text = new ThoughtFilter(observer, opensInThought);
    return new LanguageModel.Listener() {
      private @Nullable Double cost;

      @Override
      public void opened() {
        cache.opened();
        subject.opened();
      }

      @Override
      public void text(String piece) {
        if (streams) {
          text.accept(piece);
        }
      }

      @Override
      public void thinking() {
        observer.thinking();
      }

      @Override
      public void priced(double dollars) {
        cost = dollars;
      }

      @Override
      public void used(Usage usage, long unseen) {
        cache.used(usage);
        subject.used(usage);
        observer.charged(money.spend(usage, unseen, cost));
      }
    };
  }
}
