package dev.consilium.store;

import com.fasterxml.jackson.core.JacksonException;
import dev.consilium.support.InputException;
import dev.consilium.support.LimitException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;

/** A file does not hold what was written to it. The message quotes none of its contents. */
final class Damaged extends RuntimeException {
  private static final Set<Integer> NOT_THE_FILES_FAULT =
      Set.of(DataUtils.ERROR_FILE_LOCKED, DataUtils.ERROR_WRITING_FAILED);

  Damaged(String how) {
    super(how);
  }

  private Damaged(Throwable cause) {
    super(ExceptionUtils.getRootCause(cause).getClass().getSimpleName(), cause);
  }

  static void unless(boolean sound, String how) {
    if (!sound) {
      throw new Damaged(how);
    }
  }

  /**
   * H2 meets bad bytes with any exception at all, so it is the other causes that are listed: a
   * refusal of ours, a full disk, a missing permission, or a file that is in use.
   */
  static boolean mayExplain(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .noneMatch(
            cause ->
                switch (cause) {
                  case InputException _, LimitException _, StoreException _ -> true;
                  case EOFException _, JacksonException _ -> false;
                  case IOException _ -> true;
                  case MVStoreException store -> NOT_THE_FILES_FAULT.contains(store.getErrorCode());
                  default -> false;
                });
  }

  /** Runs {@code reading}, and turns each failure that damage may explain into this one. */
  static <T> T ifUnreadable(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (RuntimeException | AssertionError | VirtualMachineError e) {
      // A damaged length asks for more memory than there is, and a damaged link can form a loop.
      if (e instanceof Damaged || !mayExplain(e)) {
        throw e;
      }
      if (ExceptionUtils.getRootCause(e) instanceof MVStoreException store
          && store.getErrorCode() == DataUtils.ERROR_UNSUPPORTED_FORMAT) {
        throw Formats.newer();
      }
      throw new Damaged(e);
    }
  }
}
