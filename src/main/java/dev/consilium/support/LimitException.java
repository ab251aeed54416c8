package dev.consilium.support;

/** A consultation was not started because of a limit. The message says when one can be. */
public final class LimitException extends RuntimeException {
  public LimitException(String message) {
    super(message);
  }
}
