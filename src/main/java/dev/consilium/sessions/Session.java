package dev.consilium.sessions;

import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;

/**
 * Consultations that follow on from each other. {@code title} comes from the first until it is
 * named.
 */
public record Session(String id, String title, boolean pinned, int turns, Entry latest) {
  private static final int LONGEST_NAME = 200;

  public static String checkedName(String name, Guard guard) {
    if (name.isBlank() || name.length() > LONGEST_NAME) {
      throw new InputException(
          "A session's name needs 1 to " + LONGEST_NAME + " characters: choose another.");
    }
    return guard.mask(name);
  }
}
