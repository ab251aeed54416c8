package dev.consilium.models;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/**
 * One maker's models, from the cheapest that will do to the strongest. A row may leave out {@code
 * best}.
 */
public record Tiers(String expert, String chair, String best) {
  public Tiers {
    best = requireNonNullElse(best, chair);
  }

  /** From one or more names, weakest first. */
  public static Tiers of(List<String> names) {
    return new Tiers(names.getFirst(), names.get(names.size() / 2), names.getLast());
  }

  public List<String> names() {
    return List.of(expert, chair, best);
  }
}
