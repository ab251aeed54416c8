package dev.consilium.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * Marks the runs that a living process is working on, with file locks that die with it. Used only
 * inside a transaction, so that one process's look never collides with another's claim.
 */
final class Claims {
  /** Closing a second channel to a locked file would release the lock, so none is ever opened. */
  private static final Map<Path, FileChannel> HELD = new ConcurrentHashMap<>();

  private final Database database;

  Claims(Database database) {
    this.database = database;
  }

  /** False if a living process, this one included, already has it. */
  boolean claim(String id) {
    Path file = file(id);
    if (HELD.containsKey(file)) {
      return false;
    }
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        return false;
      }
      HELD.put(file, channel);
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void release(String id) {
    Path file = file(id);
    FileChannel channel = HELD.remove(file);
    if (channel != null) {
      IOUtils.closeQuietly(channel);
      FileUtils.deleteQuietly(file.toFile());
    }
  }

  boolean isAbandoned(String id) {
    boolean free = claim(id);
    if (free) {
      release(id);
    }
    return free;
  }

  private Path file(String id) {
    return database.folder().resolve(id.replace('/', '-') + ".lock");
  }

  /** For when the folder itself may be what is wrong. */
  void releaseQuietly(String id) {
    try {
      release(id);
    } catch (StoreException _) {
      // Then it was never claimed.
    }
  }
}
