package dev.consilium.store;

/** The database could not be read or written. The message is for the user. */
public final class StoreException extends RuntimeException {
  StoreException(String message, Throwable cause) {
    super(message, cause);
  }
}
