package dev.consilium.support;

/** A consultation was not started because of a limit. The message says when one can be. */
public final class LimitException extends FixableException {
  public LimitException(String message) {
    super(message, null, null);
  }

  public LimitException(String message, Fix fix) {
    super(message, fix, null);
  }
}
