package dev.consilium.models;

/**
 * Tokens of one or more calls, counted the same way for every provider.
 *
 * @param input all input, including what was read from or written to a cache
 * @param output all output, including reasoning
 * @param estimated whether any of it is a guess, because a stream broke before reporting
 */
public record Usage(
    long input, long cacheRead, long cacheWrite, long output, long reasoning, boolean estimated) {
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0, false);

  public static Usage guess(long input, long output) {
    return new Usage(input, 0, 0, output, 0, true);
  }

  public Usage plus(Usage other) {
    return new Usage(
        input + other.input,
        cacheRead + other.cacheRead,
        cacheWrite + other.cacheWrite,
        output + other.output,
        reasoning + other.reasoning,
        estimated || other.estimated);
  }
}
