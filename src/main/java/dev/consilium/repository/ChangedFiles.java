package dev.consilium.repository;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Which files a change touches. JGit's own walk of the disk would run the repository's filter
 * commands.
 */
record ChangedFiles(GitHistory history) {
  /** A side is empty if the file is new or deleted. */
  record Touched(String before, String after) {
    String path() {
      return after.isEmpty() ? before : after;
    }
  }

  List<Touched> between(ObjectId base, ObjectId head) throws IOException {
    try (TreeWalk walk = walk(base, head)) {
      walk.setFilter(TreeFilter.ANY_DIFF);
      RenameDetector renames = new RenameDetector(history.git());
      renames.addAll(DiffEntry.scan(walk));
      return renames.compute().stream()
          .map(entry -> new Touched(side(entry.getOldPath()), side(entry.getNewPath())))
          .toList();
    }
  }

  private static String side(String path) {
    return path.equals(DiffEntry.DEV_NULL) ? "" : path;
  }

  /** From {@code base} to the disk, with the files that Git does not track yet. */
  List<Touched> since(ObjectId base, Tree disk) throws IOException {
    DirCache staged = history.git().readDirCache();
    String prefix = history.prefix();
    Map<String, Tree.Entry> added = new TreeMap<>();
    disk.files().forEach(file -> added.put(file.path(), file));
    List<Touched> touched = new ArrayList<>();
    Map<ObjectId, Deque<String>> deleted = new HashMap<>();
    try (TreeWalk walk = walk(base)) {
      while (walk.next()) {
        String path = walk.getPathString();
        Tree.Entry now = added.remove(path);
        DirCacheEntry known = staged.getEntry(prefix + path);
        if (walk.getFileMode(0).equals(FileMode.GITLINK)) {
          added.keySet().removeIf(inside -> inside.startsWith(path + "/"));
        } else if (now != null) {
          if (!walk.getObjectId(0).equals(id(now, known, disk))) {
            touched.add(new Touched(path, path));
          }
        } else if (!Files.exists(disk.root().resolve(path), LinkOption.NOFOLLOW_LINKS)
            && !(known != null && known.isSkipWorkTree())) {
          deleted.computeIfAbsent(walk.getObjectId(0), _ -> new ArrayDeque<>()).add(path);
        }
      }
    }
    for (Tree.Entry file : added.values()) {
      Deque<String> same =
          deleted.isEmpty()
              ? null
              : deleted.get(id(file, staged.getEntry(prefix + file.path()), disk));
      touched.add(
          new Touched(same == null || same.isEmpty() ? "" : same.removeFirst(), file.path()));
    }
    deleted.values().forEach(paths -> paths.forEach(path -> touched.add(new Touched(path, ""))));
    return touched.stream().sorted(comparing(Touched::path)).toList();
  }

  /** A file with the size and time that Git noted need not be read. */
  private static ObjectId id(Tree.Entry file, @Nullable DirCacheEntry known, Tree disk)
      throws IOException {
    if (known != null
        && !known.isSmudged()
        && file.stamp().equals(DiskTree.stamp(known.getLength(), known.getLastModifiedInstant()))) {
      return known.getObjectId();
    }
    Path path = disk.root().resolve(file.path());
    try (ObjectInserter.Formatter hasher = new ObjectInserter.Formatter();
        InputStream in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
      return hasher.idFor(Constants.OBJ_BLOB, Files.size(path), in);
    }
  }

  private TreeWalk walk(ObjectId... commits) throws IOException {
    TreeWalk walk = new TreeWalk(history.git());
    walk.setRecursive(true);
    for (ObjectId commit : commits) {
      ObjectId tree = history.treeId(commit);
      var _ =
          tree.equals(ObjectId.zeroId())
              ? walk.addTree(new EmptyTreeIterator())
              : walk.addTree(tree);
    }
    return walk;
  }
}
