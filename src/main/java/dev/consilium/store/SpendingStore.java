package dev.consilium.store;

import static java.util.Comparator.comparing;

import dev.consilium.calls.Ledger;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Spending;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Enforces the hourly and daily limits, in the database so that they hold across processes. */
public final class SpendingStore implements Ledger {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("HH:mm 'on' d MMM", Locale.ENGLISH);

  private final Database database;
  private final Limits limits;
  private final InstantSource clock;

  public SpendingStore(Database database, Limits limits, InstantSource clock) {
    this.database = database;
    this.limits = limits;
    this.clock = clock;
  }

  /** Counts one paid consultation, or throws a {@link LimitException}. */
  public void admit() {
    try {
      count();
    } catch (StoreException _) {
      // A full disk must not cost the user an answer; the run's own cap still holds.
    }
  }

  private void count() {
    database.write(
        handle -> {
          Instant now = clock.instant();
          handle.execute("delete from paid_start where at <= ?", now.minus(DAY));
          handle.execute("delete from spend where at <= ?", now.minus(DAY));
          Optional<Refusal> latest =
              Stream.of(
                      refusal(handle, HOUR, limits.perHour(), "an hour (CONSULT_MAX_PER_HOUR)"),
                      refusal(handle, DAY, limits.perDay(), "a day (CONSULT_MAX_PER_DAY)"),
                      costRefusal(handle, 1e-9))
                  .flatMap(Optional::stream)
                  .max(comparing(Refusal::until));
          if (latest.isPresent()) {
            throw latest.get().exception();
          }
          handle.execute("insert into paid_start values (?)", now);
        });
  }

  private record Refusal(String limit, Instant until) {
    LimitException exception() {
      String when = WHEN.format(until.plusSeconds(59).atZone(ZoneId.systemDefault()));
      return new LimitException(
          "The limit of "
              + limit
              + " is reached: the next run is allowed at "
              + when
              + ", or now if you raise it.");
    }
  }

  private Optional<Refusal> refusal(Handle handle, Duration window, int most, String name) {
    List<Instant> starts = starts(handle, window);
    return starts.size() < most
        ? Optional.empty()
        : Optional.of(
            new Refusal(
                Words.count(most, "paid consultation") + " " + name,
                starts.get(most - 1).plus(window)));
  }

  /** Newest first. */
  private List<Instant> starts(Handle handle, Duration window) {
    return handle
        .select(
            "select at from paid_start where at > ? order by at desc",
            clock.instant().minus(window))
        .mapTo(Instant.class)
        .list();
  }

  private Optional<Refusal> costRefusal(Handle handle, double wanted) {
    double room = limits.dayCost() - wanted;
    if (spent(handle) <= room) {
      return Optional.empty();
    }
    // There is room again once the newest entry that does not fit has left the window.
    Instant blocking =
        handle
            .select(
                "select max(at) from (select at, sum(dollars) over (order by at desc) since from spend) where since > ?",
                room)
            .mapTo(Instant.class)
            .findOne()
            .orElseGet(clock::instant);
    return Optional.of(
        new Refusal(
            Words.dollars(limits.dayCost()) + " a day (CONSULT_MAX_COST_PER_DAY)",
            blocking.plus(DAY)));
  }

  private double spent(Handle handle) {
    return handle
        .select(
            "select coalesce(sum(dollars), 0) from spend where at > ?", clock.instant().minus(DAY))
        .mapTo(double.class)
        .one();
  }

  public Spending spending() {
    return database.transaction(
        handle ->
            new Spending(starts(handle, HOUR).size(), starts(handle, DAY).size(), spent(handle)));
  }

  @Override
  public long reserve(double dollars) {
    try {
      return insert(dollars);
    } catch (StoreException _) {
      // As in admit. No entry has this id, so settling it changes nothing.
      return -1;
    }
  }

  private long insert(double dollars) {
    return database.transaction(
        handle -> {
          Optional<Refusal> refusal = costRefusal(handle, dollars);
          if (refusal.isPresent()) {
            throw refusal.get().exception();
          }
          return handle
              .createUpdate("insert into spend (at, dollars) values (?, ?)")
              .bind(0, clock.instant())
              .bind(1, dollars)
              .executeAndReturnGeneratedKeys("id")
              .mapTo(long.class)
              .one();
        });
  }

  @Override
  public void settle(long entry, double dollars) {
    database.later(
        handle -> handle.execute("update spend set dollars = ? where id = ?", dollars, entry));
  }
}
