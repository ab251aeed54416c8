package dev.consilium.support;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.IOUtils;

/** Takes turns at something with other threads and other processes. */
public final class FileLocks {
  /** File locks belong to the process, so its own threads take turns here first. */
  private static final Map<Path, ReentrantLock> IN_PROCESS = new ConcurrentHashMap<>();

  private FileLocks() {}

  /** Blocks until it is this thread's turn, which lasts until the result is closed. */
  public static Closeable acquire(Path file) throws IOException {
    Path real = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
    ReentrantLock turn = IN_PROCESS.computeIfAbsent(real, _ -> new ReentrantLock());
    turn.lock();
    FileChannel channel = null;
    try {
      channel = FileChannel.open(real, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.lock();
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(channel);
      turn.unlock();
      throw e;
    }
    FileChannel held = channel;
    return () -> {
      try {
        held.close();
      } finally {
        turn.unlock();
      }
    };
  }
}
