package dev.consilium.support;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * A folder that belongs to a living process, by a file lock that ends with the process. Making one
 * and looking at one must take turns, under a lock of the caller's.
 */
public final class Lease implements AutoCloseable {
  /** Closing a second channel to a locked file would release the lock, so none is ever opened. */
  private static final Set<Path> OURS = new HashSet<>();

  private final Path folder;
  private final FileChannel channel;

  private Lease(Path folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  /** A new folder in {@code parent}. It stays when the lease ends. */
  public static Lease in(Path parent) throws IOException {
    Path folder = Files.createTempDirectory(parent, "");
    return take(folder).orElseThrow(() -> new IOException(folder + " is taken"));
  }

  private static boolean hasEnded(Path folder) throws IOException {
    Optional<Lease> free = take(folder);
    free.ifPresent(Lease::close);
    return free.isPresent();
  }

  private static Optional<Lease> take(Path folder) throws IOException {
    Path real = folder.toRealPath();
    synchronized (OURS) {
      if (OURS.contains(real)) {
        return Optional.empty();
      }
      FileChannel channel =
          FileChannel.open(
              real.resolve("lease"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        // Beyond the file's end, since Windows lets nothing read a locked range.
        if (channel.tryLock(1, 1, false) != null) {
          OURS.add(real);
          return Optional.of(new Lease(real, channel));
        }
        return Optional.empty();
      } finally {
        if (!OURS.contains(real)) {
          channel.close();
        }
      }
    }
  }

  /** Every leased folder in {@code parent}, ended or not. */
  public static List<Path> all(Path parent) throws IOException {
    if (Files.notExists(parent)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(parent)) {
      return children.filter(Files::isDirectory).sorted().toList();
    }
  }

  /** Those whose process has let go, or has died. */
  public static List<Path> ended(Path parent) throws IOException {
    List<Path> ended = new ArrayList<>();
    for (Path folder : all(parent)) {
      if (hasEnded(folder)) {
        ended.add(folder);
      }
    }
    return ended;
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    synchronized (OURS) {
      IOUtils.closeQuietly(channel);
      OURS.remove(folder);
    }
  }
}
