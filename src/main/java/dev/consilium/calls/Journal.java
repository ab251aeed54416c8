package dev.consilium.calls;

import java.util.List;
import java.util.Optional;

/** Where the events of a run or a room are kept. */
@FunctionalInterface
public interface Journal<E, S> {
  /**
   * Returns once {@code events} are safe, or else with why they are not; they are then kept in
   * memory and tried again with the next. {@code state} includes them.
   */
  Optional<String> append(List<E> events, S state);
}
