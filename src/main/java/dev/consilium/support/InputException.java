package dev.consilium.support;

/** Input or set-up that the user must correct. The message is one sentence that says how. */
public class InputException extends RuntimeException {
  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
