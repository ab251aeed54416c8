package dev.consilium.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.consilium.guard.Guard;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Which files a change touches. JGit's own walk of the disk would run the repository's filter
 * commands.
 */
record ChangedFiles(GitHistory history) {
  /**
   * A side is empty if the file is new or deleted. {@code mode} is empty unless that has changed.
   */
  record Touched(String before, String after, String mode) {
    Touched(String before, String after) {
      this(before, after, "");
    }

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
          .map(
              entry ->
                  new Touched(
                      side(entry.getOldPath()),
                      side(entry.getNewPath()),
                      entry.getChangeType() == DiffEntry.ChangeType.MODIFY
                              && !entry.getOldMode().equals(entry.getNewMode())
                          ? "mode " + entry.getOldMode() + " to " + entry.getNewMode()
                          : ""))
          .toList();
    }
  }

  private static String side(String path) {
    return path.equals(DiffEntry.DEV_NULL) ? "" : path;
  }

  /** From {@code base} to the disk, with the files that Git does not track yet. */
  List<Touched> since(ObjectId base, Tree disk) throws IOException {
    Staged staged = Staged.of(history);
    Set<String> added = candidates(disk, staged);
    List<Touched> touched = new ArrayList<>();
    Map<ObjectId, Deque<String>> deleted = new HashMap<>();
    try (TreeWalk walk = walk(base)) {
      while (walk.next()) {
        String path = walk.getPathString();
        added.remove(path);
        ObjectId now =
            id(
                path,
                staged,
                walk.getFileMode(0).equals(FileMode.GITLINK) ? walk.getObjectId(0) : null);
        if (now == null && !staged.isAbsentOnPurpose(path)) {
          deleted.computeIfAbsent(walk.getObjectId(0), _ -> new ArrayDeque<>()).add(path);
        } else if (now != null && !now.equals(walk.getObjectId(0))) {
          touched.add(new Touched(path, path));
        }
      }
    }
    for (String path : new TreeSet<>(added)) {
      Deque<String> same = deleted.isEmpty() ? null : deleted.get(id(path, staged, null));
      touched.add(new Touched(same == null || same.isEmpty() ? "" : same.removeFirst(), path));
    }
    deleted.values().forEach(paths -> paths.forEach(path -> touched.add(new Touched(path, ""))));
    return touched.stream().sorted(comparing(Touched::path)).toList();
  }

  /** What may be new: the guard's files outside any other repository, and whatever is staged. */
  private Set<String> candidates(Tree disk, Staged staged) {
    Map<Path, Boolean> isOwn = new HashMap<>();
    Set<String> paths = new HashSet<>();
    for (Tree.Entry file : disk.files()) {
      if (isOwn.computeIfAbsent(
          disk.root().resolve(file.path()).resolveSibling(""),
          folder ->
              Stream.iterate(folder, above -> !above.equals(disk.root()), Path::getParent)
                  .noneMatch(Guard::isWorkTree))) {
        paths.add(file.path());
      }
    }
    paths.addAll(
        staged.paths().filter(path -> !paths.contains(path) && exists(disk.root(), path)).toList());
    return paths;
  }

  private static boolean exists(Path root, String name) {
    try {
      return Files.exists(root.resolve(name), LinkOption.NOFOLLOW_LINKS);
    } catch (InvalidPathException _) {
      // Git can hold a name that Windows cannot, such as one with a colon.
      return false;
    }
  }

  /**
   * What Git would store for a path now, or null if nothing. It only hashes, so it may look at what
   * the guard keeps back.
   */
  private @Nullable ObjectId id(String name, Staged staged, @Nullable ObjectId submodule) {
    try (ObjectInserter.Formatter hasher = new ObjectInserter.Formatter()) {
      Path path = history.top().path().resolve(name);
      BasicFileAttributes file =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (file.isSymbolicLink()) {
        return hasher.idFor(
            Constants.OBJ_BLOB, Files.readSymbolicLink(path).toString().getBytes(UTF_8));
      }
      if (!file.isRegularFile()) {
        return submodule == null ? null : checkedOut(path).orElse(submodule);
      }
      Optional<ObjectId> known = staged.id(name, DiskTree.stamp(file));
      if (known.isPresent()) {
        return known.get();
      }
      try (InputStream in = Files.newInputStream(path)) {
        return hasher.idFor(Constants.OBJ_BLOB, file.size(), in);
      }
    } catch (AccessDeniedException _) {
      return ObjectId.zeroId();
    } catch (IOException | InvalidPathException _) {
      return null;
    }
  }

  private static Optional<ObjectId> checkedOut(Path submodule) throws IOException {
    if (!Guard.isWorkTree(submodule)) {
      return Optional.empty();
    }
    try (Repository git = GitHistory.open(submodule)) {
      return Optional.ofNullable(git.resolve(Constants.HEAD));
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
