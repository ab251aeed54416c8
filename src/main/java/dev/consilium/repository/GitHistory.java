package dev.consilium.repository;

import dev.consilium.guard.GuardedFolder;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;

/** What Git knows about a folder, which may be below the top of its work tree. */
record GitHistory(Repository git, GuardedFolder top) {
  private static final Pattern RANGE = Pattern.compile("(.*?)(\\.{2,3})(.*)");

  /**
   * {@code base} is zero before the first commit. With no {@code head}, the change ends on disk.
   */
  record Span(ObjectId base, Optional<ObjectId> head) {}

  static Repository open(Path workTree) throws IOException {
    QuietGit.install();
    return new FileRepositoryBuilder().setWorkTree(workTree.toFile()).setMustExist(true).build();
  }

  /** The folder's path in the work tree, with a last slash unless it is the top. */
  String prefix() throws IOException {
    String path =
        FilenameUtils.separatorsToUnix(
            git.getWorkTree().toPath().toRealPath().relativize(top.path()).toString());
    return path.isEmpty() ? "" : path + "/";
  }

  Optional<ObjectId> head() throws IOException {
    return Optional.ofNullable(git.exactRef(Constants.HEAD)).map(Ref::getObjectId);
  }

  /** Local branches, then those of remotes. */
  List<String> branches() throws IOException {
    return git.getRefDatabase().getRefsByPrefix(Constants.R_HEADS, Constants.R_REMOTES).stream()
        .filter(ref -> !ref.isSymbolic())
        .map(Ref::getName)
        .sorted()
        .map(Repository::shortenRefName)
        .toList();
  }

  /**
   * As {@code git diff} reads a range. One revision alone means all that was done since leaving it.
   */
  Span span(String range) throws IOException {
    if ("sha256".equalsIgnoreCase(git.getConfig().getString("extensions", null, "objectformat"))) {
      throw new InputException(
          "The history of a SHA-256 repository cannot be read: pipe git diff to the command instead.");
    }
    if (range.isEmpty()) {
      return new Span(head().orElse(ObjectId.zeroId()), Optional.empty());
    }
    Matcher parts = RANGE.matcher(range);
    if (!parts.matches()) {
      return new Span(fork(range, commit(range), commit("")), Optional.empty());
    }
    ObjectId from = commit(parts.group(1));
    ObjectId to = commit(parts.group(3));
    return new Span(parts.group(2).equals("..") ? from : fork(range, from, to), Optional.of(to));
  }

  private ObjectId commit(String typed) throws IOException {
    String name = StringUtils.defaultIfBlank(typed, Constants.HEAD).strip();
    try {
      ObjectId found = git.resolve(name + "^{commit}");
      if (found != null) {
        return found;
      }
    } catch (RevisionSyntaxException
        | AmbiguousObjectException
        | IncorrectObjectTypeException
        | MissingObjectException _) {
      // Each means that the name gives no one commit.
    }
    throw new InputException(
        "Git has no branch or commit \"%s\" in %s. Its branches are: %s."
            .formatted(
                Words.excerpt(name, 60),
                top.path(),
                StringUtils.defaultIfEmpty(
                    Words.excerpt(String.join(", ", branches()), 200), "none")));
  }

  private ObjectId fork(String range, ObjectId one, ObjectId other) throws IOException {
    try (RevWalk walk = new RevWalk(git)) {
      walk.setRevFilter(RevFilter.MERGE_BASE);
      walk.markStart(List.of(walk.parseCommit(one), walk.parseCommit(other)));
      RevCommit fork = walk.next();
      if (fork == null) {
        throw new InputException(
            "The two sides of "
                + Words.excerpt(range, 80)
                + " share no commit here: if the clone is shallow, fetch its whole history.");
      }
      return fork.copy();
    }
  }

  /** The folder's tree in a commit, or zero. */
  ObjectId treeId(ObjectId commit) throws IOException {
    if (commit.equals(ObjectId.zeroId())) {
      return commit;
    }
    ObjectId whole = git.parseCommit(commit).getTree().copy();
    if (prefix().isEmpty()) {
      return whole;
    }
    try (TreeWalk folder =
        TreeWalk.forPath(git, StringUtils.chop(prefix()), git.parseCommit(commit).getTree())) {
      return folder != null && folder.isSubtree() ? folder.getObjectId(0) : ObjectId.zeroId();
    }
  }

  Tree tree(ObjectId commit) throws IOException {
    return new CommitTree(top, git, treeId(commit));
  }
}
