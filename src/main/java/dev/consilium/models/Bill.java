package dev.consilium.models;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.support.Words;
import java.util.stream.Stream;

/** A sum of charges. {@code known} leaves out the calls whose price is unknown. */
public record Bill(int calls, Usage usage, double known, boolean hasUnknown, double counted) {
  public static final Bill EMPTY = new Bill(0, Usage.NONE, 0, false, 0);

  public static Bill of(Stream<Charge> charges) {
    Bill bill = EMPTY;
    for (Charge charge : charges.toList()) {
      bill = bill.plus(charge);
    }
    return bill;
  }

  public Bill plus(Charge charge) {
    return plus(
        new Bill(
            1,
            charge.usage(),
            requireNonNullElse(charge.cost(), 0.0),
            charge.cost() == null,
            charge.counted()));
  }

  /** The cost in words; an unknown price never reads as zero. */
  public String cost() {
    if (hasUnknown) {
      return known > 0 ? Words.dollars(known) + " + unknown" : "price unknown";
    }
    return calls > 0 && known == 0 ? "free" : Words.dollars(known);
  }

  public Bill plus(Bill other) {
    return new Bill(
        calls + other.calls,
        usage.plus(other.usage),
        known + other.known,
        hasUnknown || other.hasUnknown,
        counted + other.counted);
  }
}
