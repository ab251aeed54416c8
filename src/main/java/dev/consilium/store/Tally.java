package dev.consilium.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The figures behind the limits, as their file holds them. Times are in epoch milliseconds.
 *
 * @param starts of paid consultations
 * @param spent dollars, by the minute in which their calls began
 * @param holds money set aside for calls in flight, or for those that a killed process left
 * @param totals by consultation, in case its own record misses a charge
 */
record Tally(
    List<Long> starts,
    TreeMap<Long, Double> spent,
    Map<String, Hold> holds,
    Map<String, Total> totals) {
  static final long HOUR = Duration.ofHours(1).toMillis();
  static final long DAY = Duration.ofDays(1).toMillis();
  private static final long MINUTE = Duration.ofMinutes(1).toMillis();

  /** How long a killed run's calls are remembered against its own cap. */
  private static final long HOLDS_LAST = 90 * DAY;

  record Hold(long at, String consultation, long process, double dollars) {}

  record Total(long at, double dollars) {}

  Tally {
    Stream.of(starts, spent, holds, totals).forEach(Objects::requireNonNull);
  }

  static Tally empty() {
    return new Tally(new ArrayList<>(), new TreeMap<>(), new HashMap<>(), new HashMap<>());
  }

  Tally copy() {
    return new Tally(
        new ArrayList<>(starts), new TreeMap<>(spent), new HashMap<>(holds), new HashMap<>(totals));
  }

  void forgetOld(long now) {
    starts.removeIf(at -> at <= now - DAY);
    spent.headMap(now - DAY, true).clear();
    totals.values().removeIf(total -> total.at() <= now - DAY);
    holds.values().removeIf(hold -> hold.at() <= now - HOLDS_LAST);
  }

  void spend(long at, double dollars) {
    spent.merge(Math.ceilDiv(at, MINUTE) * MINUTE, dollars, Double::sum);
  }

  void settle(String entry, Hold hold, double dollars) {
    holds.remove(entry);
    spend(hold.at(), dollars);
    totals.merge(
        hold.consultation(),
        new Total(hold.at(), dollars),
        (old, added) -> new Total(added.at(), old.dollars() + added.dollars()));
  }

  /** Newest first. */
  List<Long> startsAfter(long time) {
    return starts.stream().filter(at -> at > time).sorted(Comparator.reverseOrder()).toList();
  }

  double held(Predicate<Hold> which) {
    return holds.values().stream().filter(which).mapToDouble(Hold::dollars).sum();
  }

  /** Spent or set aside in the day up to {@code now}. */
  double dollars(long now) {
    return spent.values().stream().mapToDouble(Double::doubleValue).sum()
        + held(hold -> hold.at() > now - DAY);
  }

  /** When the day's dollars will be no more than {@code most}, as the oldest leave it. */
  long downTo(double most, long now) {
    TreeMap<Long, Double> all = new TreeMap<>(spent);
    holds.values().forEach(hold -> all.merge(hold.at(), hold.dollars(), Double::sum));
    double since = 0;
    for (Map.Entry<Long, Double> entry : all.descendingMap().entrySet()) {
      since += entry.getValue();
      if (since > most) {
        return entry.getKey() + DAY;
      }
    }
    return now;
  }
}
