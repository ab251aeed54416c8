package dev.consilium.support;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An error that the user can put right. Its message is true in every front end. */
public abstract class FixableException extends RuntimeException {
  private final @Nullable Fix fix;

  FixableException(String message, @Nullable Fix fix, @Nullable Throwable cause) {
    super(message, cause);
    this.fix = fix;
  }

  public Optional<Fix> fix() {
    return Optional.ofNullable(fix);
  }

  /** The message, and then a front end's own sentence for the fix, if it has one. */
  public String explain(Function<Fix, String> wording) {
    return (getMessage() + " " + fix().map(wording).orElse("")).strip();
  }
}
