package dev.consilium.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/**
 * A folder for files that are not yet fit to replace another. It belongs to the holder of one lock,
 * who also clears away what a crash left in it.
 */
final class ScratchFiles implements Closeable {
  /** An empty database of each format, since the migrations take far longer than a copy. */
  private static final Map<Integer, byte[]> EMPTY = new ConcurrentHashMap<>();

  private final Path folder;

  private ScratchFiles(Path folder) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    this.folder = Files.createDirectory(folder);
  }

  static ScratchFiles underStoreLock(Path sessions) throws IOException {
    return new ScratchFiles(sessions.resolve("store-drafts"));
  }

  static ScratchFiles underCopiesLock(Path sessions) throws IOException {
    return new ScratchFiles(sessions.resolve("copy-drafts"));
  }

  /** It does not exist yet. */
  DatabaseFile next() {
    return new DatabaseFile(folder.resolve(UUID.randomUUID() + DatabaseFile.SUFFIX));
  }

  DatabaseFile copyOf(Path file) throws IOException {
    return new DatabaseFile(Files.copy(file, next().path()));
  }

  DatabaseFile empty(int format) throws IOException {
    DatabaseFile draft = next();
    byte[] known = EMPTY.get(format);
    if (known == null) {
      Formats.migrate(draft, format);
      EMPTY.put(format, Files.readAllBytes(draft.path()));
    } else {
      Files.write(draft.path(), known);
    }
    return draft;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(folder.toFile());
  }
}
