package dev.consilium.models;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an unfinished call is doing right now. Never stored.
 *
 * @param text what the current attempt has streamed
 * @param retryAt when the next attempt is due, if the call is waiting for one
 * @param trouble why the last attempt failed
 * @param thinking whether the model has reasoned since its last text
 */
public record Activity(String text, @Nullable Instant retryAt, String trouble, boolean thinking) {
  /** "retrying in 8 s", if it is waiting to. */
  public Optional<String> retryNotice() {
    return Optional.ofNullable(retryAt)
        .map(at -> Math.ceilDiv(Duration.between(Instant.now(), at).toMillis(), 1000))
        .map(seconds -> seconds > 0 ? "retrying in " + seconds + " s" : "retrying");
  }
}
