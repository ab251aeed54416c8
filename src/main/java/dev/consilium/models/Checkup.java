package dev.consilium.models;

import java.util.List;

/** How a connection fared when it was tried, and what that cost. */
public record Checkup(List<Result> results, Bill bill) {
  /** {@code detail} says what went wrong, or else what was found. It holds no key. */
  public record Result(String subject, boolean passed, String detail) {}

  public boolean passed() {
    return results.stream().allMatch(Result::passed);
  }
}
