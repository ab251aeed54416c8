package dev.consilium.calls;

import dev.consilium.models.Charge;
import dev.consilium.models.ModelFailure;
import java.time.Duration;

/** Hears about every attempt at one call. */
public interface CallObserver {
  /** Asked just before each attempt, which may have waited long for its turn or for money. */
  default boolean isWanted() {
    return true;
  }

  /** A new attempt has begun; its text replaces that of any earlier one. */
  default void attempting() {}

  default void text(String piece) {}

  default void thinking() {}

  default void retrying(ModelFailure cause, Duration delay) {}

  default void charged(Charge charge) {}
}
