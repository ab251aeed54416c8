package dev.consilium.calls;

/** The day's spending, shared by every process. */
public interface Ledger {
  /**
   * Counts a call's likely cost before it starts, and returns the entry's id.
   *
   * @throws LimitException if that would pass the day's limit
   */
  long reserve(double dollars);

  /** Replaces a reservation with what the call really cost. */
  void settle(long entry, double dollars);
}
