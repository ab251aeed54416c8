package dev.consilium.repository;

import dev.consilium.guard.GuardedFolder;
import dev.consilium.support.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/** The files as one commit has them, whatever is checked out. Links and submodules are left out. */
final class CommitTree extends Tree {
  private final Repository git;
  private final ObjectId topTree;

  /** {@code topTree} is zero if the commit lacks the folder. */
  CommitTree(GuardedFolder top, Repository git, ObjectId topTree) {
    super(top);
    this.git = git;
    this.topTree = topTree;
  }

  @Override
  Listing list(Entry folder, GuardedFolder guard) throws IOException {
    ObjectId id = folder.equals(Entry.TOP) ? topTree : ObjectId.fromString(folder.stamp());
    List<Entry> children = new ArrayList<>();
    if (id.equals(ObjectId.zeroId())) {
      return Listing.of(guard, Stream.empty());
    }
    try (ObjectReader reader = git.newObjectReader()) {
      for (CanonicalTreeParser child = new CanonicalTreeParser(null, reader, id);
          !child.eof();
          child.next(1)) {
        int type = child.getEntryRawMode() & FileMode.TYPE_MASK;
        boolean isFolder = type == FileMode.TYPE_TREE;
        if (isFolder || type == FileMode.TYPE_FILE) {
          children.add(
              new Entry(
                  folder.prefix() + child.getEntryPathString(),
                  isFolder,
                  child.getEntryObjectId().name()));
        }
      }
    }
    Entry patterns =
        children.stream()
            .filter(child -> child.name().equals(".gitignore") && !child.isFolder())
            .findFirst()
            .orElse(null);
    GuardedFolder strict =
        patterns == null
            ? guard
            : guard.ignoring(TextFiles.decode(bytes(patterns, Sources.MOST_BYTES)));
    return Listing.of(
        strict, children.stream().filter(child -> strict.allows(child.name(), child.isFolder())));
  }

  @Override
  byte[] bytes(Entry file, int limit) throws IOException {
    try (InputStream in = git.open(ObjectId.fromString(file.stamp())).openStream()) {
      return in.readNBytes(limit);
    }
  }

  @Override
  boolean isAsListed(Entry file) {
    return true;
  }

  @Override
  Function<Entry, String> contentNames() {
    return Entry::stamp;
  }
}
