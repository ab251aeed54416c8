package dev.consilium.models.embedded;

import dev.consilium.support.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hub will not give a model, and may have another that it will. */
public final class NotServedException extends InputException {
  private final transient @Nullable LocalModel alternative;

  NotServedException(String message, @Nullable LocalModel alternative) {
    super(message);
    this.alternative = alternative;
  }

  public Optional<LocalModel> alternative() {
    return Optional.ofNullable(alternative);
  }
}
