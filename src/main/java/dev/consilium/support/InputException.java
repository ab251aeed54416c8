package dev.consilium.support;

/** Input or set-up that the user must correct. The message is one sentence that says how. */
public class InputException extends FixableException {
  public InputException(String message) {
    super(message, null, null);
  }

  public InputException(String message, Fix fix) {
    super(message, fix, null);
  }

  public InputException(String message, Throwable cause) {
    super(message, null, cause);
  }
}
