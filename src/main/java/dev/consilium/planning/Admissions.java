package dev.consilium.planning;

import dev.consilium.calls.Budget;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Forecast;
import dev.consilium.calls.Throttles;
import dev.consilium.models.Bill;
import dev.consilium.models.ModelRef;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.store.Database;
import dev.consilium.store.SpendingStore;
import dev.consilium.support.Fix;
import dev.consilium.support.LimitException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to a model, with the throttles and limits that every consultation of a process
 * shares.
 */
public final class Admissions {
  private final Database database;
  private final Throttles throttles = new Throttles();

  private @Nullable SpendingStore spending;

  public Admissions(Database database) {
    this.database = database;
  }

  /** Leave to start making calls. */
  public record Admission(Function<String, Caller> callers, Runnable withdrawal) {
    public Caller caller(String consultation) {
      return callers.apply(consultation);
    }

    /** What the store refuses to open does not count as started. */
    public <T> T unlessRefused(Supplier<T> opening) {
      try {
        return opening.get();
      } catch (RuntimeException e) {
        withdrawal.run();
        throw e;
      }
    }
  }

  /**
   * It counts against the hourly and daily limits unless {@code likely} is free, and is refused
   * unless {@code needed} fits what is left of the cap and of the day.
   */
  public Admission admit(
      ModelAccess models, List<ModelRef> used, Bill likely, Bill needed, double cap, double spent) {
    // A missing key or model is the user's to fix before anything is stored or spent.
    used.forEach(models::verify);
    Duration backoff = models.settings().get(Setting.FIRST_RETRY);
    Optional<String> refusal = Forecast.refusal(needed, cap, spent);
    if (refusal.isPresent()) {
      throw new LimitException(refusal.get(), Fix.RAISE_CAP);
    }
    SpendingStore ledger = ledger(models.settings());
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

  public synchronized SpendingStore ledger(Settings settings) {
    if (spending == null) {
      spending =
          new SpendingStore(settings.home(), database, Limits.of(settings), InstantSource.system());
    }
    return spending.under(Limits.of(settings));
  }
}
