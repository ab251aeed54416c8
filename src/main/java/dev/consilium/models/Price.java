package dev.consilium.models;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** Dollars per million tokens. Cached tokens with no price of their own cost the same as input. */
public record Price(
    double input,
    @JsonProperty("cache_read") @Nullable Double cacheRead,
    @JsonProperty("cache_write") @Nullable Double cacheWrite,
    double output,
    @Nullable Surcharge surcharge) {
  public static final Price FREE = new Price(0, null, null, 0, null);

  /** Multipliers for a call whose input is longer than {@code above} tokens. */
  public record Surcharge(long above, double input, double output) {}

  /** The dollars that one call costs. */
  public double of(Usage usage) {
    double in =
        (usage.input() - usage.cacheRead() - usage.cacheWrite()) * input
            + usage.cacheRead() * requireNonNullElse(cacheRead, input)
            + usage.cacheWrite() * requireNonNullElse(cacheWrite, input);
    double out = usage.output() * output;
    if (surcharge != null && usage.input() > surcharge.above()) {
      in *= surcharge.input();
      out *= surcharge.output();
    }
    return (in + out) / 1e6;
  }
}
