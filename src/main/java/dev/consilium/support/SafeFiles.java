package dev.consilium.support;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.ThreadUtils;

/** Writes that lose nothing. */
public final class SafeFiles {
  private static final int MOST_LINKS = 40;
  private static final int WINDOWS_TRIES = 100;
  private static final Duration PAUSE = Duration.ofMillis(20);

  private SafeFiles() {}

  /** All or nothing, and readable by its owner only, as a temporary file is born. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file;
    publish(Files.createTempFile(target.getParent(), ".draft", ".tmp"), content, target);
  }

  /**
   * Writes where the user said, making any missing folders. A file is replaced whole or not at all
   * and keeps its permissions; a device or a pipe is written to.
   */
  public static void write(Path file, byte[] content) throws IOException {
    Path target = followed(file.toAbsolutePath());
    boolean exists = Files.exists(target);
    if (isDescriptor(target) || (exists && !Files.isRegularFile(target))) {
      Files.write(target, content, StandardOpenOption.APPEND);
      return;
    }
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(file.toString());
    }
    Path folder = Files.createDirectories(requireNonNull(target.getParent()));
    Path draft = Files.createFile(folder.resolve(".draft" + UUID.randomUUID() + ".tmp"));
    if (exists) {
      copyPermissions(target, draft);
    }
    publish(draft, content, target);
  }

  private static Path followed(Path path) throws IOException {
    Path target = path;
    for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemLoopException(path.toString());
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Such as /dev/stdout leads to. The file behind one belongs to whoever opened it. */
  private static boolean isDescriptor(Path path) {
    return path.normalize().toString().matches("/(dev|proc/[^/]+)/fd/\\d+");
  }

  private static void copyPermissions(Path from, Path to) {
    try {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    } catch (UnsupportedOperationException | IOException _) {
      // Windows and memory sticks have none.
    }
  }

  /** Fills {@code draft} and renames it {@code target}. The draft is gone whatever happens. */
  public static Path publish(Path draft, byte[] content, Path target) throws IOException {
    try {
      return rename(Files.write(draft, content), target);
    } catch (IOException | RuntimeException e) {
      // Only on failure: once it is renamed, its name may be someone else's.
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /**
   * In one step, over any {@code target}. Windows refuses while either file is open, as in another
   * Consilium or a virus scanner, so there it is tried for two seconds.
   */
  public static Path rename(Path file, Path target) throws IOException {
    for (int tries = isPosix(file) ? 1 : WINDOWS_TRIES; ; tries--) {
      try {
        return Files.move(
            file, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      } catch (FileSystemException e) {
        if (tries == 1 || e instanceof NoSuchFileException) {
          throw e;
        }
        ThreadUtils.sleepQuietly(PAUSE);
      }
    }
  }

  public static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Creates {@code stem.extension}, or {@code stem-2.extension} and so on if that is taken. */
  public static Path createFresh(Path folder, String stem, String extension) throws IOException {
    for (int copy = 1; ; copy++) {
      try {
        return Files.createFile(
            folder.resolve(stem + (copy == 1 ? "" : "-" + copy) + "." + extension));
      } catch (FileAlreadyExistsException _) {
        // Try the next number.
      }
    }
  }

  /** Words in any script, joined by hyphens, that are safe as a file's name everywhere. */
  public static String slug(String text) {
    return StringUtils.defaultIfEmpty(
        StringUtils.strip(
            Words.excerpt(text, 60)
                // Half of a last word is left out.
                .replaceFirst("(?<=.{30}) [^ ]*…$", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("['’]", "")
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "-"),
            "-"),
        "untitled");
  }
}
