package dev.consilium.repository;

import dev.consilium.guard.GuardedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.ObjectId;

/** The files as they are on disk. */
final class DiskTree extends Tree {
  private final Supplier<Staged> staged;

  DiskTree(GuardedFolder top, Supplier<Staged> staged) {
    super(top);
    this.staged = staged;
  }

  static String stamp(BasicFileAttributes file) {
    return stamp(file.size(), file.lastModifiedTime().toInstant());
  }

  static String stamp(long size, Instant modified) {
    return size + "@" + modified.getEpochSecond() + "." + modified.getNano();
  }

  @Override
  Listing list(Entry folder, GuardedFolder guard) throws IOException {
    return Listing.of(
        guard,
        guard.children((_, _) -> {}).stream()
            .map(
                child ->
                    new Entry(
                        folder.prefix() + child.path().getFileName(),
                        child.attributes().isDirectory(),
                        stamp(child.attributes()))));
  }

  @Override
  byte[] bytes(Entry file, int limit) throws IOException {
    Path path = root().resolve(file.path());
    // It, or a folder above it, may have become a link since it was listed.
    if (!path.toRealPath().equals(path) || !Files.isRegularFile(path)) {
      throw new NoSuchFileException(file.path());
    }
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(limit);
    }
  }

  @Override
  boolean isAsListed(Entry file) {
    try {
      return file.stamp()
          .equals(
              stamp(Files.readAttributes(root().resolve(file.path()), BasicFileAttributes.class)));
    } catch (IOException _) {
      return false;
    }
  }

  /** A commit's, where Git knows the file unchanged, so that disk and commits share an index. */
  @Override
  Function<Entry, String> contentNames() {
    Staged known = staged.get();
    return file -> known.id(file.path(), file.stamp()).map(ObjectId::name).orElse(file.stamp());
  }
}
