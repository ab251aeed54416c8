package dev.consilium.repository;

import dev.consilium.desktop.attach.Listing;
import dev.consilium.guard.GuardedFolder;
import dev.consilium.sessions.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The files as they are on disk. */
final class DiskTree extends Tree {
  DiskTree(GuardedFolder top) {
    super(top);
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
                        child.attributes().size()
                            + "@"
                            + child.attributes().lastModifiedTime().to(TimeUnit.NANOSECONDS))));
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
  String kind() {
    return "disk";
  }
}
