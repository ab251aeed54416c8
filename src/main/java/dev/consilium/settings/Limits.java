package dev.consilium.settings;

import dev.consilium.support.InputException;

/**
 * What may be spent. Each start that may cost money counts as a consultation. Hours and days are
 * rolling.
 */
public record Limits(int perHour, int perDay, double runCost, double dayCost) {

  public static Limits of(Settings settings) {
    return new Limits(
        settings.get(Setting.MAX_PER_HOUR),
        settings.get(Setting.MAX_PER_DAY),
        settings.get(Setting.MAX_COST),
        settings.get(Setting.MAX_COST_PER_DAY));
  }

  public static double checkedCap(double dollars) {
    if (!Double.isFinite(dollars) || dollars <= 0) {
      throw new InputException(
          "The cost cap cannot be " + dollars + ": give dollars above zero, such as 2.50.");
    }
    return dollars;
  }
}
