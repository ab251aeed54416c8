package dev.consilium.support;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Takes turns at something with other threads and other processes. */
public final class FileLocks {
  /** File locks belong to the process, so its own threads take turns here first. */
  private static final Map<Path, ReentrantLock> IN_PROCESS = new ConcurrentHashMap<>();

  /** Since when this process has been waiting for another, by the lock file as it was named. */
  private static final Map<Path, Instant> WAITING = new ConcurrentHashMap<>();

  /** Longer than any ordinary turn. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private FileLocks() {}

  /** Blocks until it is this thread's turn, which lasts until the result is closed. */
  public static Closeable acquire(Path file) throws IOException {
    return requireNonNull(take(file, true));
  }

  /** As {@link #acquire}, but null if it is another's turn. */
  public static @Nullable Closeable ifFree(Path file) throws IOException {
    return take(file, false);
  }

  private static @Nullable Closeable take(Path file, boolean waits) throws IOException {
    Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
    ReentrantLock turn = IN_PROCESS.computeIfAbsent(real, _ -> new ReentrantLock(true));
    if (waits) {
      turn.lock();
    } else if (!turn.tryLock()) {
      return null;
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(real, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      WAITING.put(file, Instant.now());
      if ((waits ? channel.lock() : channel.tryLock()) == null) {
        channel.close();
        turn.unlock();
        return null;
      }
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(channel);
      turn.unlock();
      throw e;
    } finally {
      WAITING.remove(file);
    }
    sign(file, Long.toString(ProcessHandle.current().pid()));
    FileChannel held = channel;
    return () -> {
      try {
        sign(file, "");
        held.close();
      } finally {
        turn.unlock();
      }
    };
  }

  /** A file of its own: Windows bars reading a locked one, and elsewhere that would unlock it. */
  private static Path signature(Path lock) {
    return lock.resolveSibling(lock.getFileName() + ".holder");
  }

  private static void sign(Path lock, String process) {
    try {
      // Written over, since emptying a file makes some file systems flush it.
      Files.writeString(signature(lock), "%-20s".formatted(process), StandardOpenOption.CREATE);
    } catch (IOException _) {
      // Those who wait then cannot name the holder.
    }
  }

  /** Says who holds a lock in {@code folder} that this process has long been waiting for. */
  public static Optional<String> longWaitIn(Path folder) {
    Instant longAgo = Instant.now().minus(PATIENCE);
    return WAITING.entrySet().stream()
        .filter(wait -> wait.getKey().startsWith(folder) && wait.getValue().isBefore(longAgo))
        .map(Map.Entry::getKey)
        .findFirst()
        .map(
            lock ->
                "Waiting for another Consilium%s, which holds %s. If it is suspended, resume it or end it."
                    .formatted(holder(lock), lock));
  }

  private static String holder(Path lock) {
    try {
      return " (process " + Long.parseLong(Files.readString(signature(lock)).strip()) + ")";
    } catch (IOException | NumberFormatException _) {
      return "";
    }
  }
}
