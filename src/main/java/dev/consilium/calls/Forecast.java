package dev.consilium.calls;

import dev.consilium.models.Bill;
import dev.consilium.models.Charge;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Usage;
import dev.consilium.settings.Setting;
import dev.consilium.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Prices calls before they are made, allowing for each model's habits. */
public record Forecast(ModelSource models, Habits habits) {

  /** Compact prompts ask for replies of about this share of the usual length. */
  private static final double COMPACT_SHARE = 0.35;

  public Bill of(List<Planned> calls) {
    return of(calls, models::traits, model -> habits.of(model, models.traits(model)));
  }

  /** The tokens that a model with these traits and no history would use. */
  public static Usage usage(List<Planned> calls, ModelTraits traits) {
    return of(calls, _ -> traits, _ -> Habits.Habit.NONE).usage();
  }

  private static Bill of(
      List<Planned> calls,
      Function<ModelRef, ModelTraits> traitsOf,
      Function<ModelRef, Habits.Habit> habitOf) {
    Set<CacheWarmth.Prefix> written = new HashSet<>();
    Bill bill = Bill.EMPTY;
    for (Planned call : calls) {
      ModelTraits traits = traitsOf.apply(call.model());
      Habits.Habit habit = habitOf.apply(call.model());
      boolean cacheable = traits.selfHosted() || call.shared() >= CacheWarmth.SMALLEST_CACHED;
      double share = traits.isCompact() ? COMPACT_SHARE : 1;
      Planned sized =
          new Planned(
              call.name(),
              call.model(),
              call.structured(),
              cacheable ? call.shared() : 0,
              (int) (call.task() * share) + (cacheable ? 0 : call.shared()),
              (int) (call.output() * share),
              call.vital());
      Usage usage =
          sized.usage(habit.inputScale(), !written.add(call.cachePrefix()), habit.extraOutput());
      bill = bill.plus(Charge.of(call.model(), traits, usage));
    }
    return bill;
  }

  /** Why work that needs {@code needed} is not started, if the cap has no room for it. */
  public static Optional<String> refusal(Bill needed, double cap, double spent) {
    if (needed.counted() == 0 || spent + needed.counted() <= cap) {
      return Optional.empty();
    }
    return Optional.of(
        "This would cost about %s%s, which does not fit the cost cap of %s%s. A cap of %s would do: give this consultation its own, or else set %s."
            .formatted(
                Words.dollars(needed.counted()),
                needed.hasUnknown()
                    ? " if its unknown price (see " + Setting.PRICES + ") is the dearest known"
                    : "",
                Words.dollars(cap),
                spent == 0 ? "" : " with " + Words.dollars(spent) + " spent",
                Words.dollars(enough(spent, needed.counted())),
                Setting.MAX_COST));
  }

  /** A limit, in whole cents, with room for replies to run longer and for the chair to resolve. */
  public static double enough(double spent, double likely) {
    return Math.ceil(100 * (spent + 1.25 * likely + Math.min(likely, 0.5))) / 100;
  }
}
