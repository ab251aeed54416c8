package dev.consilium.models;

import org.jspecify.annotations.Nullable;

/**
 * What a model can take and what it costs.
 *
 * @param context its window in tokens
 * @param price null when unknown
 * @param capPrice what limits count: the price, or the provider's dearest if that is unknown
 * @param selfHosted whether it runs on the user's own hardware
 */
public record ModelTraits(
    int context,
    @Nullable Price price,
    Price capPrice,
    boolean selfHosted,
    boolean seesImages,
    boolean readsPdf,
    RequestLimits requestLimits) {
  /** What one request may carry, leaving room for the task. */
  public record RequestLimits(int megabytes, int images) {
    public static final RequestLimits USUAL = new RequestLimits(31, 1000);
  }

  private static final int COMPACT_CONTEXT = 16_384;

  public static ModelTraits selfHosted(int context, boolean seesImages) {
    return new ModelTraits(
        context, Price.FREE, Price.FREE, true, seesImages, false, RequestLimits.USUAL);
  }

  /** Whether replies must be kept short for a whole deliberation to fit. */
  public boolean isCompact() {
    return selfHosted && context <= COMPACT_CONTEXT;
  }

  /** Generous where there is room, because reasoning counts against it. */
  public int outputLimit() {
    return isCompact() ? Math.min(1536, context / 4) : Math.min(32_000, context / 4);
  }

  public int inputLimit() {
    return context - outputLimit();
  }

  public boolean isFree() {
    return capPrice.input() == 0 && capPrice.output() == 0;
  }
}
