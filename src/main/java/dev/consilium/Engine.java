package dev.consilium;

import dev.consilium.calls.Budget;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.Throttles;
import dev.consilium.models.Bill;
import dev.consilium.models.ModelRef;
import dev.consilium.run.Live;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Settings;
import dev.consilium.store.Database;
import dev.consilium.store.SpendingStore;
import dev.consilium.support.LimitException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What panel runs and rooms share in one process: throttles, limits, and the list of what is going.
 */
final class Engine {
  private final Database database;
  private final Throttles throttles = new Throttles();
  private final Map<String, Live<?>> live = new ConcurrentHashMap<>();
  private @Nullable SpendingStore spending;

  Engine(Database database) {
    this.database = database;
  }

  /** Leave to start making calls. */
  record Admission(Function<String, Caller> callers, Runnable withdrawal) {
    Caller caller(String consultation) {
      return callers.apply(consultation);
    }

    /** What the store refuses to open does not count as started. */
    <T> T unlessRefused(Supplier<T> opening) {
      try {
        return opening.get();
      } catch (RuntimeException e) {
        withdrawal.run();
        throw e;
      }
    }
  }

  /**
   * The one way to a model. It counts against the hourly and daily limits unless {@code likely} is
   * free, and is refused unless {@code needed} fits what is left of the cap and of the day.
   */
  Admission admit(
      ModelAccess models, List<ModelRef> used, Bill likely, Bill needed, double cap, double spent) {
    // A missing key or model is the user's to fix before anything is stored or spent.
    used.forEach(models::open);
    Duration backoff =
        Duration.ofMillis(
            (long) (models.settings.positiveNumber("CONSULT_RETRY_SECONDS", 1) * 1000) + 1);
    Optional<String> refusal = Forecast.refusal(needed, cap, spent);
    if (refusal.isPresent()) {
      throw new LimitException(refusal.get());
    }
    SpendingStore ledger = ledger(models.settings);
    Runnable withdrawal = likely.counted() == 0 ? () -> {} : ledger.admit(needed.counted());
    return new Admission(
        id ->
            new Caller(
                models,
                throttles,
                new Budget(cap, spent, likely, ledger.of(id), models, models.habits()),
                backoff),
        withdrawal);
  }

  synchronized SpendingStore ledger(Settings settings) {
    if (spending == null) {
      spending =
          new SpendingStore(settings.home(), database, Limits.of(settings), InstantSource.system());
    }
    return spending.under(Limits.of(settings));
  }

  <L extends Live<?>> L track(String id, L started) {
    live.put(id, started);
    var _ = started.result().thenRun(() -> live.remove(id, started));
    return started;
  }

  <L> Optional<L> live(String id, Class<L> type) {
    return Optional.ofNullable(live.get(id)).filter(type::isInstance).map(type::cast);
  }

  boolean isBusy() {
    return !live.isEmpty();
  }

  /** Waits until everything is stored. */
  void stopAll() {
    List<Live<?>> running = List.copyOf(live.values());
    running.forEach(Live::stop);
    running.forEach(Live::await);
  }
}
