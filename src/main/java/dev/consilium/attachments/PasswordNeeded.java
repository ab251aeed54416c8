package dev.consilium.attachments;

import dev.consilium.support.InputException;

/** A PDF or an Office file that opens only with a password, which was not given or was wrong. */
public final class PasswordNeeded extends InputException {
  private final String name;

  PasswordNeeded(String name) {
    super(
        name
            + " needs a password: attach it in the window or from a terminal to be asked for it, or save a copy without one.");
    this.name = name;
  }

  public String name() {
    return name;
  }
}
