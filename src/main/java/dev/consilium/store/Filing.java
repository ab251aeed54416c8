package dev.consilium.store;

import dev.consilium.sessions.Origin;
import dev.consilium.support.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a new run or room goes.
 *
 * @param session the id or name of its session, which is created if new; null starts an unnamed one
 * @param references the hashes of its attachments, and the ids that it links to
 * @param follows the id of the session whose history it carries; it goes there or nowhere
 */
public record Filing(
    @Nullable String session, Origin origin, List<String> references, @Nullable String follows) {
  public Filing(@Nullable String session, Origin origin, List<String> references) {
    this(session, origin, references, null);
  }

  /** The refusal of a follow-up that has nothing left to follow. */
  public static InputException sessionGone() {
    return new InputException(
        "The session that this follows on from was deleted or lost just now: ask again to start a new one.");
  }
}
