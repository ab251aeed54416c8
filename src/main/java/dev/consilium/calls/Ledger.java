package dev.consilium.calls;

import java.util.Optional;

/** One consultation's access to the day's spending, which every process shares. */
public interface Ledger {
  /**
   * What is left of the day.
   *
   * @param dollars what is neither spent nor set aside
   * @param heldByOthers set aside by other consultations that are going, and mostly given back
   */
  record Balance(double dollars, double heldByOthers) {}

  Balance balance();

  /** The day's limit in words, with its setting. */
  String limit();

  /** Sets money aside and returns the hold's id, unless the day no longer has room for it. */
  Optional<String> reserve(double dollars);

  /** Replaces a reservation with what the call counted. One never settled counts in full. */
  void settle(String hold, double dollars);
}
