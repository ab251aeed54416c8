package dev.consilium.repository;

import dev.consilium.guard.GuardedFolder;
import dev.consilium.sessions.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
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
  List<Entry> list(Entry folder, GuardedFolder guard) throws IOException {
    ObjectId id = folder.equals(Entry.TOP) ? topTree : ObjectId.fromString(folder.stamp());
    List<Entry> children = new ArrayList<>();
    if (id.equals(ObjectId.zeroId())) {
      return children;
    }
    try (ObjectReader reader = git.newObjectReader()) {
      for (CanonicalTreeParser child = new CanonicalTreeParser(null, reader, id);
          !child.eof();
          child.next(1)) {
        int type = child.getEntryRawMode() & FileMode.TYPE_MASK;
        boolean isFolder = type == FileMode.TYPE_TREE;
        if ((isFolder || type == FileMode.TYPE_FILE)
            && guard.allows(child.getEntryPathString(), isFolder)) {
          children.add(
              new Entry(
                  folder.prefix() + child.getEntryPathString(),
                  isFolder,
                  child.getEntryObjectId().name()));
        }
      }
    }
    return children;
  }

  @Override
  byte[] bytes(Entry file, int limit) throws IOException {
    try (InputStream in = git.open(ObjectId.fromString(file.stamp())).openStream()) {
      return in.readNBytes(limit);
    }
  }

  @Override
  String kind() {
    return "commits";
  }
}
