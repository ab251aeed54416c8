package dev.consilium.settings;

import dev.consilium.support.InputException;

/**
 * What may be spent. Each start that may cost money counts as a consultation. Hours and days are
 * rolling.
 */
public record Limits(int perHour, int perDay, double runCost, double dayCost) {
  public static final Limits DEFAULT = new Limits(20, 100, 5, 25);

  public static Limits of(Settings settings) {
    return new Limits(
        (int) Math.ceil(settings.positiveNumber("CONSULT_MAX_PER_HOUR", DEFAULT.perHour)),
        (int) Math.ceil(settings.positiveNumber("CONSULT_MAX_PER_DAY", DEFAULT.perDay)),
        settings.positiveNumber("CONSULT_MAX_COST", DEFAULT.runCost),
        settings.positiveNumber("CONSULT_MAX_COST_PER_DAY", DEFAULT.dayCost));
  }

  public static double checkedCap(double dollars) {
    if (!Double.isFinite(dollars) || dollars <= 0) {
      throw new InputException(
          "The cost cap cannot be " + dollars + ": give dollars above zero, such as 2.50.");
    }
    return dollars;
  }
}
