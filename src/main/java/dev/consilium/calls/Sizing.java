package dev.consilium.calls;

import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelSource;
import dev.consilium.models.Usage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses each call's output limit and says the most that it can then cost, from what one
 * consultation's calls have shown. Its {@link Budget} makes the threads take turns.
 */
final class Sizing {
  /** No token is shorter than a byte, and we estimate at most four bytes to a token. */
  private static final double SURE_SCALE = 4;

  /** Covers prose and code in any provider's count. */
  private static final double TIGHT_SCALE = 2;

  /** How much more one model may count than another of the same provider. */
  private static final double SIBLING_SCALE = 1.6;

  /** What providers add around the messages. */
  private static final int FRAMING = 300;

  /** A limit is lowered further than this only when the money is running out. */
  private static final int AMPLE_OUTPUT = 8192;

  /**
   * Leave to make a call with this output limit, which can then cost no more than {@code dollars}.
   */
  record Grant(int limit, double dollars) {}

  private final ModelSource models;
  private final Habits habits;
  private final CacheWarmth warmth;
  private final int width;
  private final Map<ModelRef, LongSummaryStatistics> extraOutput = new HashMap<>();
  private final Map<ModelRef, Double> prefixScale = new HashMap<>();
  private final Set<ModelRef> unsteady = new HashSet<>();

  /** About {@code width} calls are expected to share the money at once. */
  Sizing(ModelSource models, Habits habits, CacheWarmth warmth, int width) {
    this.models = models;
    this.habits = habits;
    this.warmth = warmth;
    this.width = width;
  }

  void observe(Planned call, Usage usage) {
    if (usage.estimated()) {
      unsteady.add(call.model());
      return;
    }
    extraOutput
        .computeIfAbsent(call.model(), _ -> new LongSummaryStatistics())
        .accept(usage.output() - call.output());
    // The whole prompt's count bounds that of its prefix.
    prefixScale.merge(call.model(), Math.max(1, (double) usage.input() / call.shared()), Math::min);
  }

  /**
   * Empty if the call must wait or, when {@code alone}, cannot be afforded. Its worst case fits
   * {@code room}, and a reply at its limit leaves {@code held} of it.
   */
  Optional<Grant> grant(Planned call, int cutAt, double room, double held, boolean alone) {
    int ceiling = models.traits(call.model()).outputLimit();
    boolean cached = warmth.willServe(call.cachePrefix(), call.shared());
    Usage likely = call.usage(habit(call).inputScale(), cached, 0);
    double allowed = Math.min(ceiling, outputFor(call, likely, room - held));
    Usage sure = worstInput(call, SURE_SCALE, false);
    double sureLimit = Math.min(allowed, outputFor(call, sure, room));
    // Until a model has replied, nothing says how long it reasons about this problem.
    boolean heard = extraOutput.containsKey(call.model());
    double ample =
        heard && cutAt == 0
            ? Math.min(ceiling, Math.max(AMPLE_OUTPUT, 3 * (call.output() + longest(call))))
            : ceiling;
    if (sureLimit >= ample) {
      // A call that breaks counts at its limit, so a model that has broken gets no more than it
      // needs.
      double share =
          unsteady.contains(call.model())
              ? 0
              : call.vital() ? ceiling : outputFor(call, sure, (room - held) / width);
      return Optional.of(granted(call, sure, Math.clamp(share, ample, sureLimit)));
    }
    if (!alone) {
      return Optional.empty();
    }
    Usage tight = worstInput(call, Math.max(TIGHT_SCALE, 1.1 * habit(call).inputScale()), cached);
    double tightLimit = Math.min(allowed, outputFor(call, tight, room));
    double enough = Math.min(ceiling, Math.max(1.25 * cutAt, enough(call)));
    if (sureLimit >= Math.max(enough, 0.9 * Math.min(ample, tightLimit))) {
      return Optional.of(granted(call, sure, sureLimit));
    }
    // With no answer otherwise, a vital call is worth trying with whatever is left.
    double least = call.vital() && cutAt == 0 ? Math.min(enough, call.output()) : enough;
    return tightLimit >= least ? Optional.of(granted(call, tight, tightLimit)) : Optional.empty();
  }

  /** What {@code closing} will probably need, once {@code next} has been made. */
  double likelyNeed(List<Planned> closing, Planned next) {
    Set<CacheWarmth.Prefix> written = new HashSet<>(Set.of(next.cachePrefix()));
    double dollars = 0;
    double margin = 0;
    for (Planned call : closing) {
      boolean warm = !written.add(call.cachePrefix()) || warmth.isWarm(call.cachePrefix());
      boolean cached = warm && warmth.mayServe(call.cachePrefix(), call.shared());
      double scale = habit(call).inputScale();
      dollars += cost(call, call.usage(scale, cached, 0), enough(call));
      // Each leaves its margin unspent for the next.
      margin =
          Math.max(
              margin, cost(call, Usage.guess(Math.round(call.task() * scale) + FRAMING, 0), 0));
    }
    return dollars + margin;
  }

  /** What the vital ones would need beyond that, with a cold cache and reasoning to the limit. */
  double furtherNeed(List<Planned> closing) {
    return closing.stream()
        .filter(Planned::vital)
        .mapToDouble(
            call ->
                cost(
                    call,
                    Usage.guess(call.shared() + call.task(), 0),
                    Math.max(0, models.traits(call.model()).outputLimit() - enough(call))))
        .sum();
  }

  /** The output limit under which the call will very probably finish. */
  private double enough(Planned call) {
    LongSummaryStatistics seen = extraOutput.get(call.model());
    double usual = seen == null ? habit(call).extraOutput() : Math.max(0, seen.getAverage());
    return Math.min(
        models.traits(call.model()).outputLimit(),
        2 * call.output() + 1.1 * (call.vital() ? longest(call) : usual));
  }

  private Habits.Habit habit(Planned call) {
    return habits.of(call.model(), models.traits(call.model()));
  }

  private double longest(Planned call) {
    LongSummaryStatistics seen = extraOutput.get(call.model());
    return Math.max(habit(call).extraOutput(), seen == null ? 0 : (double) seen.getMax());
  }

  private Usage worstInput(Planned call, double scale, boolean cached) {
    double bySibling =
        prefixScale.entrySet().stream()
            .filter(known -> known.getKey().connection().equals(call.model().connection()))
            .mapToDouble(known -> known.getValue() * SIBLING_SCALE)
            .min()
            .orElse(scale);
    double counted = prefixScale.getOrDefault(call.model(), Math.min(scale, bySibling));
    long prefix = (long) Math.ceil(call.shared() * Math.min(SURE_SCALE, counted));
    long task = (long) Math.ceil(call.task() * scale) + FRAMING;
    // Part of the task may be a subject that is written to the cache.
    return new Usage(prefix + task, cached ? prefix : 0, task + (cached ? 0 : prefix), 0, 0, true);
  }

  private Grant granted(Planned call, Usage input, double limit) {
    return new Grant((int) limit, cost(call, input, (int) limit));
  }

  /**
   * The output tokens that {@code dollars} buy after the input; below zero if they do not buy that.
   */
  private double outputFor(Planned call, Usage input, double dollars) {
    double fixed = cost(call, input, 0);
    double each = (cost(call, input, 1_000_000) - fixed) / 1e6;
    return (dollars - fixed) / Math.max(each, Double.MIN_NORMAL);
  }

  private double cost(Planned call, Usage input, double output) {
    return models
        .traits(call.model())
        .capPrice()
        .of(
            new Usage(
                input.input(), input.cacheRead(), input.cacheWrite(), (long) output, 0, true));
  }
}
