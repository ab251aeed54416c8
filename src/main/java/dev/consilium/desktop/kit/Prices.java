package dev.consilium.desktop.kit;

import dev.consilium.models.Bill;

/** The words for what something is going to cost. */
public final class Prices {
  private Prices() {}

  public static String likely(Bill bill) {
    return bill.hasUnknown() || bill.known() == 0
        ? bill.cost()
        : Messages.get("price.about", bill.cost());
  }
}
