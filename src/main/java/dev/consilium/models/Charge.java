package dev.consilium.models;

import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a call used.
 *
 * @param cost dollars, or null when the model's price is unknown
 * @param counted the dollars that count against limits
 */
public record Charge(ModelRef model, Usage usage, @Nullable Double cost, double counted) {
  public static Charge of(ModelRef model, ModelTraits traits, Usage usage) {
    Price price = traits.price();
    return new Charge(
        model, usage, price == null ? null : price.of(usage), traits.capPrice().of(usage));
  }
}
