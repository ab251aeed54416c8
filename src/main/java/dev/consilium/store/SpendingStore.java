package dev.consilium.store;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.consilium.calls.Forecast;
import dev.consilium.calls.Ledger;
import dev.consilium.settings.Home;
import dev.consilium.settings.Limits;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Spending;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Enforces the hourly and daily limits, across processes. */
public final class SpendingStore {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("HH:mm 'on' d MMM", Locale.ENGLISH);

  private final TallyFile file;
  private final Limits limits;
  private final InstantSource clock;

  public SpendingStore(Home home, Database database, Limits limits, InstantSource clock) {
    this(new TallyFile(home, () -> earlierFigures(database)), limits, clock);
  }

  private SpendingStore(TallyFile file, Limits limits, InstantSource clock) {
    this.file = file;
    this.limits = limits;
    this.clock = clock;
  }

  /** The same figures under other limits. */
  public SpendingStore under(Limits other) {
    return new SpendingStore(file, other, clock);
  }

  /** Earlier versions counted in the database. */
  private static Tally earlierFigures(Database database) {
    try {
      return database.transaction(
          handle -> {
            Tally tally = Tally.empty();
            handle
                .select("select at from paid_start")
                .mapTo(Instant.class)
                .forEach(at -> tally.starts().add(at.toEpochMilli()));
            handle
                .select("select at, dollars from spend")
                .map(
                    row ->
                        Map.entry(
                            row.getColumn("at", Instant.class),
                            row.getColumn("dollars", Double.class)))
                .forEach(row -> tally.spend(row.getKey().toEpochMilli(), row.getValue()));
            return tally;
          });
    } catch (StoreException _) {
      return Tally.empty();
    }
  }

  /**
   * Counts one paid consultation that needs about {@code dollars}, and returns what takes that
   * back.
   *
   * @throws LimitException if a limit has no room for it
   */
  public Runnable admit(double dollars) {
    long now = clock.millis();
    Optional<Refusal> refusal =
        file.update(
            now,
            (tally, change) -> {
              Optional<Refusal> latest =
                  Stream.of(
                          refusal(
                              tally,
                              now,
                              Tally.HOUR,
                              limits.perHour(),
                              "an hour (" + Setting.MAX_PER_HOUR + ")"),
                          refusal(
                              tally,
                              now,
                              Tally.DAY,
                              limits.perDay(),
                              "a day (" + Setting.MAX_PER_DAY + ")"),
                          costRefusal(tally, now, dollars))
                      .flatMap(Optional::stream)
                      .max(comparingLong(Refusal::until));
              if (latest.isEmpty()) {
                change.accept(each -> each.starts().add(now));
              }
              return latest;
            });
    if (refusal.isPresent()) {
      throw new LimitException(refusal.get().message());
    }
    return () -> change(tally -> tally.starts().remove((Object) now));
  }

  private record Refusal(String message, long until) {}

  private static String when(long time) {
    return WHEN.format(Instant.ofEpochMilli(time + 59_000).atZone(ZoneId.systemDefault()));
  }

  private static Optional<Refusal> refusal(
      Tally tally, long now, long window, int most, String name) {
    List<Long> starts = tally.startsAfter(now - window);
    if (starts.size() < most) {
      return Optional.empty();
    }
    long until = starts.get(most - 1) + window;
    return Optional.of(
        new Refusal(
            "The limit of %s %s is reached: the next run is allowed at %s, or now if you raise it."
                .formatted(Words.count(most, "paid consultation"), name, when(until)),
            until));
  }

  private Optional<Refusal> costRefusal(Tally tally, long now, double wanted) {
    double used = tally.dollars(now) - tally.held(hold -> isLive(hold, now));
    if (used + Math.max(wanted, 1e-9) <= limits.dayCost()) {
      return Optional.empty();
    }
    boolean ever = wanted <= limits.dayCost();
    long until =
        ever ? tally.downTo(limits.dayCost() - Math.max(wanted, 1e-9), now) : Long.MAX_VALUE;
    return Optional.of(
        new Refusal(
            "This would cost about %s, and %s is left of the limit of %s. A limit of %s would do%s."
                .formatted(
                    Words.dollars(wanted),
                    Words.dollars(Math.max(0, limits.dayCost() - used)),
                    dayLimit(),
                    Words.dollars(Forecast.enough(used, wanted)),
                    ever ? ", or wait until " + when(until) : ""),
            until));
  }

  private String dayLimit() {
    return Words.dollars(limits.dayCost()) + " a day (" + Setting.MAX_COST_PER_DAY + ")";
  }

  /** Whether the call may yet be settled for less. A process's number is used again in time. */
  private static boolean isLive(Tally.Hold hold, long now) {
    return hold.at() > now - Tally.HOUR
        && (hold.process() == ProcessHandle.current().pid()
            || ProcessHandle.of(hold.process()).isPresent());
  }

  public Spending spending() {
    long now = clock.millis();
    return file.read(
        now,
        tally ->
            new Spending(
                tally.startsAfter(now - Tally.HOUR).size(),
                tally.starts().size(),
                tally.dollars(now)));
  }

  /** What its own record says, with any calls that a kill or a failing store kept out of that. */
  public double spentOn(String consultation, double recorded) {
    return file.read(
        clock.millis(),
        tally ->
            Math.max(
                    recorded,
                    tally.totals().getOrDefault(consultation, new Tally.Total(0, 0)).dollars())
                + tally.held(hold -> hold.consultation().equals(consultation)));
  }

  public Ledger of(String consultation) {
    return new Account(consultation);
  }

  private void change(Consumer<Tally> change) {
    var _ =
        file.update(
            clock.millis(),
            (_, changes) -> {
              changes.accept(change);
              return true;
            });
  }

  private final class Account implements Ledger {
    private final String consultation;
    private final Map<String, Tally.Hold> open = new ConcurrentHashMap<>();

    Account(String consultation) {
      this.consultation = consultation;
    }

    @Override
    public Balance balance() {
      long now = clock.millis();
      return file.read(
          now,
          tally ->
              new Balance(
                  limits.dayCost() - tally.dollars(now),
                  tally.held(
                      hold -> !hold.consultation().equals(consultation) && isLive(hold, now))));
    }

    @Override
    public String limit() {
      return dayLimit();
    }

    @Override
    public Optional<String> reserve(double dollars) {
      long now = clock.millis();
      String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Tally.Hold hold = new Tally.Hold(now, consultation, ProcessHandle.current().pid(), dollars);
      return file.update(
          now,
          (tally, change) -> {
            if (dollars > limits.dayCost() - tally.dollars(now) + 1e-12) {
              return Optional.empty();
            }
            open.put(id, hold);
            change.accept(each -> each.holds().put(id, hold));
            return Optional.of(id);
          });
    }

    @Override
    public void settle(String id, double dollars) {
      Tally.Hold hold = requireNonNull(open.remove(id));
      change(tally -> tally.settle(id, hold, dollars));
    }
  }
}
