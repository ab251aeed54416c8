package dev.consilium.sessions;

import dev.consilium.guard.Guard;
import dev.consilium.support.InputException;
import org.jspecify.annotations.Nullable;

/**
 * Consultations that follow on from each other.
 *
 * @param title the panel's title for the first, or else its opening words, until the user names it
 * @param deciding the {@linkplain Decision#deciding turn that decided}; null without an answer
 */
public record Session(
    String id,
    String title,
    boolean isNamed,
    boolean pinned,
    int turns,
    Entry latest,
    @Nullable Entry deciding) {
  private static final int LONGEST_NAME = 200;

  /** What was decided, in a sentence; empty without an answer. */
  public String decision() {
    return deciding == null ? "" : deciding.gist().decision();
  }

  public Session withLatest(Entry entry) {
    return new Session(id, title, isNamed, pinned, turns, entry, deciding);
  }

  public static String checkedName(String name, Guard guard) {
    if (name.isBlank() || name.length() > LONGEST_NAME) {
      throw new InputException(
          "A session's name needs 1 to " + LONGEST_NAME + " characters: choose another.");
    }
    return guard.mask(name);
  }
}
