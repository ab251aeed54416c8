package dev.consilium;

import dev.consilium.calls.Budget;
import dev.consilium.calls.Caller;
import dev.consilium.calls.Throttles;
import dev.consilium.models.ModelRef;
import dev.consilium.run.Live;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Settings;
import dev.consilium.store.Database;
import dev.consilium.store.SpendingStore;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What panel runs and rooms share in one process: throttles, limits, and the list of what is going.
 */
final class Engine {
  private final Database database;
  private final Throttles throttles = new Throttles();
  private final Map<String, Live<?>> live = new ConcurrentHashMap<>();

  Engine(Database database) {
    this.database = database;
  }

  Caller caller(ModelAccess models, List<ModelRef> needed, double cap, double spent) {
    // A missing key or model is the user's to fix before anything is stored or spent.
    needed.forEach(models::open);
    Duration backoff =
        Duration.ofMillis(
            (long) (models.settings.positiveNumber("CONSULT_RETRY_SECONDS", 1) * 1000) + 1);
    return new Caller(models, throttles, new Budget(cap, spent, ledger(models.settings)), backoff);
  }

  /** Counts a new consultation against the hourly and daily limits, unless it is free. */
  void admit(ModelAccess models, List<ModelRef> used) {
    if (!used.stream().allMatch(model -> models.traits(model).isFree())) {
      ledger(models.settings).admit();
    }
  }

  SpendingStore ledger(Settings settings) {
    return new SpendingStore(database, Limits.of(settings), InstantSource.system());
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
