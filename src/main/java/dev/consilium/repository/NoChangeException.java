package dev.consilium.repository;

import dev.consilium.support.InputException;

/** The two sides of a range are the same. */
public final class NoChangeException extends InputException {
  private static final long serialVersionUID = 1L;

  NoChangeException(String message) {
    super(message);
  }
}
