package dev.consilium.store;

import org.jspecify.annotations.Nullable;

/** The database could not be read or written. The message is for the user. */
public final class StoreException extends RuntimeException {
  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
