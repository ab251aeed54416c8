package dev.consilium.models;

import org.jspecify.annotations.Nullable;

/**
 * What a model can take and what it costs.
 *
 * @param context its window in tokens
 * @param tokenScale its count of a text over ours
 * @param price null when unknown
 * @param capPrice what limits count: the price, or the dearest that we know of if that is unknown
 * @param selfHosted whether it runs on the user's own hardware
 */
public record ModelTraits(
    int context,
    double tokenScale,
    Output output,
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

  /**
   * How long a reply may be, and how it begins.
   *
   * @param most the highest output limit that its server accepts
   * @param fillsContext whether a reply may take all that the prompt leaves, as reasoning needs in
   *     a small window
   * @param opensInThought whether its text starts with reasoning that only a closing tag marks
   */
  public record Output(int most, boolean fillsContext, boolean opensInThought) {
    /** Generous, because reasoning counts against it. */
    public static final Output USUAL = new Output(32_000, false, false);
  }

  private static final int COMPACT_CONTEXT = 16_384;

  public static ModelTraits selfHosted(int context, boolean seesImages) {
    return new ModelTraits(
        context,
        1,
        Output.USUAL,
        Price.FREE,
        Price.FREE,
        true,
        seesImages,
        false,
        RequestLimits.USUAL);
  }

  /** Whether replies must be kept short for a whole deliberation to fit. */
  public boolean isCompact() {
    return selfHosted && context <= COMPACT_CONTEXT;
  }

  public int outputLimit() {
    return output.fillsContext() ? Math.min(output.most(), context) : keptForOutput();
  }

  /** The output limit that fits beside a prompt of this many tokens, as we count them. */
  public int outputLimit(int promptTokens) {
    return Math.min(
        outputLimit(),
        Math.max(keptForOutput(), context - (int) (promptTokens * tokenScale * 1.25)));
  }

  private int keptForOutput() {
    if (output.fillsContext() && context <= COMPACT_CONTEXT) {
      return Math.min(output.most(), context * 3 / 8);
    }
    return Math.min(output.most(), isCompact() ? Math.min(1536, context / 4) : context / 4);
  }

  /** In tokens as we count them. */
  public int inputLimit() {
    return (int) ((context - keptForOutput()) / tokenScale);
  }

  public boolean isFree() {
    return capPrice.input() == 0 && capPrice.output() == 0;
  }
}
