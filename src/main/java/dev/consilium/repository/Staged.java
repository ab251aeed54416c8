package dev.consilium.repository;

import dev.consilium.support.InputException;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.ObjectId;

/** What Git's index notes of a folder's files. Paths are from that folder. */
record Staged(DirCache index, String prefix) {
  /**
   * Without Git's index every file is read, which is slower and as right, unless some are absent on
   * purpose.
   */
  static Staged of(GitHistory history) throws IOException {
    try {
      return new Staged(history.git().readDirCache(), history.prefix());
    } catch (IOException | IllegalArgumentException e) {
      if (new File(history.git().getDirectory(), "info/sparse-checkout").exists()) {
        throw new InputException(
            "The uncommitted work of a checkout with a sparse index cannot be read: commit it and give a range, such as main...HEAD.",
            e);
      }
      return none();
    }
  }

  static Staged none() {
    return new Staged(DirCache.newInCore(), "");
  }

  Stream<String> paths() {
    return Stream.of(index.getEntriesWithin(prefix))
        .map(entry -> entry.getPathString().substring(prefix.length()));
  }

  boolean isAbsentOnPurpose(String path) {
    return entry(path).filter(DirCacheEntry::isSkipWorkTree).isPresent();
  }

  /** Git's id for a file that still has the size and time that Git noted, so need not be read. */
  Optional<ObjectId> id(String path, String stamp) {
    return entry(path)
        .filter(
            known ->
                !known.isSmudged()
                    && stamp.equals(
                        DiskTree.stamp(known.getLength(), known.getLastModifiedInstant())))
        .map(DirCacheEntry::getObjectId);
  }

  private Optional<DirCacheEntry> entry(String path) {
    return Optional.ofNullable(index.getEntry(prefix + path));
  }
}
