package dev.consilium.store;

import com.fasterxml.jackson.core.JacksonException;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The database could not be read or written. The message is for the user. */
public final class StoreException extends RuntimeException {
  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The failure as the user hears of it. A refusal of ours stays as it is. */
  static RuntimeException explaining(Throwable failure, Path folder) {
    if (failure instanceof InputException
        || failure instanceof LimitException
        || failure instanceof StoreException) {
      return (RuntimeException) failure;
    }
    return new StoreException(
        "The sessions in " + folder + " could not be read or written (" + detail(failure) + ").",
        diskFailure(failure));
  }

  /** H2's and Jackson's own messages can quote a row, and with it a prompt. */
  static String detail(Throwable failure) {
    Throwable disk = diskFailure(failure);
    return disk == null
        ? ExceptionUtils.getRootCause(failure).getClass().getSimpleName()
        : Words.excerpt("" + disk.getMessage(), 160);
  }

  private static @Nullable Throwable diskFailure(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return root instanceof IOException && !(root instanceof JacksonException) ? root : null;
  }
}
