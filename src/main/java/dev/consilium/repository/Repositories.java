package dev.consilium.repository;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.attachments.Attachments;
import dev.consilium.guard.Guard;
import dev.consilium.guard.GuardedFolder;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/**
 * The user's repositories, and their indexes in the home folder. Every method reads the disk, and
 * can take seconds.
 */
public final class Repositories implements AutoCloseable {
  private static final Duration KEPT = Duration.ofDays(30);

  /** {@code current} is the one that is checked out, or empty. */
  public record Branches(String current, List<String> all) {}

  /** {@code context} is the repository's standing context. */
  public record Surveyed(Codebase codebase, String context) {}

  private final Supplier<Settings> settings;
  private final Map<Path, Repository> opened = new ConcurrentHashMap<>();
  private final Map<String, WordIndex> indexes = new ConcurrentHashMap<>();

  public Repositories(Supplier<Settings> settings) {
    this.settings = settings;
  }

  /** Whether a folder has more files than can be attached. */
  public boolean isLarge(Path folder) {
    return Files.isDirectory(folder)
        && reading(
            folder,
            () ->
                disk(top(folder))
                    .filesIn(
                        Tree.Entry.TOP, entry -> entry.bulk().isEmpty(), Attachments.MOST_FILES)
                    .isEmpty());
  }

  /** Empty if Git does not know the folder. */
  public Optional<Branches> branches(Path folder) {
    return reading(
        folder,
        () -> {
          GitHistory history = history(top(folder)).orElse(null);
          if (history == null) {
            return Optional.empty();
          }
          List<String> all = history.branches();
          return Optional.of(
              new Branches(
                  Optional.ofNullable(history.git().getBranch()).filter(all::contains).orElse(""),
                  all));
        });
  }

  public Surveyed survey(Brief brief) {
    return reading(
        brief.folder(),
        () -> {
          GuardedFolder top = top(brief.folder());
          String range = brief.range();
          if (range != null) {
            return ofChange(
                brief,
                range,
                history(top)
                    .orElseThrow(
                        () ->
                            new InputException(
                                top.path()
                                    + " is not in a Git repository, so it has no change to review.")));
          }
          StandingContext context = new StandingContext(settings.get().home());
          return new Surveyed(
              codebase(brief, sources(disk(top)), checkedOut(top), null),
              context.read(StandingContext.of(top.path())));
        });
  }

  private Surveyed ofChange(Brief brief, String range, GitHistory history) throws IOException {
    GitHistory.Span span = history.span(range);
    ObjectId head = span.head().orElse(null);
    Tree before = history.tree(span.base());
    Tree after = head == null ? disk(history.top()) : history.tree(head);
    ChangedFiles changed = new ChangedFiles(history);
    List<ChangedFiles.Touched> touched =
        head == null ? changed.since(span.base(), after) : changed.between(span.base(), head);
    Set<String> askedFor =
        Set.copyOf(
            Survey.named(
                brief.question(), touched.stream().map(ChangedFiles.Touched::path).toList()));
    Change change =
        new Change(
            range,
            span.base().name(),
            head == null,
            new Differ(sources(before), sources(after), askedFor).compare(touched));
    if (change.files().isEmpty()) {
      throw new NoChangeException(
          "There is nothing to review in "
              + change.title()
              + (range.isEmpty()
                  ? ": give a range, such as main...HEAD."
                  : ": its two sides are the same."));
    }
    // From the base, so that a change cannot instruct its reviewers.
    Tree.Entry context =
        before
            .find(StandingContext.IN_REPOSITORY)
            .filter(entry -> !entry.isFolder() && !brief.onlyChange())
            .orElse(null);
    return new Surveyed(
        codebase(
            brief, sources(after), head == null ? checkedOut(history.top()) : head.name(), change),
        context == null
            ? ""
            : StandingContext.decoded(
                new ByteArrayInputStream(before.bytes(context, Sources.MOST_BYTES)),
                context.path()));
  }

  private Codebase codebase(Brief brief, Sources sources, String commit, @Nullable Change change) {
    Survey survey = new Survey(brief, sources, commit, change);
    return brief.onlyChange()
        ? survey.ofChange()
        : survey.whole().orElseGet(() -> survey.mapped(index(sources.tree())));
  }

  /** Empty if the repository has gone since the run began. */
  public Optional<Library> library(Codebase codebase) {
    try {
      GuardedFolder top = top(Path.of(codebase.source()));
      // What is there now under a link's name is not what the user named.
      if (!top.path().toString().equals(codebase.source())) {
        return Optional.empty();
      }
      Tree tree =
          codebase.isCommitted()
              ? history(top)
                  .orElseThrow(() -> new NoSuchFileException(".git"))
                  .tree(ObjectId.fromString(codebase.commit()))
              : disk(top);
      index(tree).follow(tree);
      return Optional.of(
          new Library(
              sources(tree),
              index(tree),
              codebase.isCommitted() ? codebase.commit() : checkedOut(top)));
    } catch (IOException | InputException _) {
      return Optional.empty();
    }
  }

  private Tree disk(GuardedFolder top) {
    return new DiskTree(
        top,
        () -> {
          try {
            GitHistory history = history(top).orElse(null);
            return history == null ? Staged.none() : Staged.of(history);
          } catch (IOException | IllegalArgumentException | InputException _) {
            return Staged.none();
          }
        });
  }

  private Sources sources(Tree tree) {
    return new Sources(tree, new Guard(settings.get()));
  }

  private GuardedFolder top(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new InputException(
          folder
              + (Files.exists(folder)
                  ? " is a file: a repository is a folder."
                  : " does not exist: check the path."));
    }
    return new Guard(settings.get()).open(folder);
  }

  /** The files on disk can be read even if Git's own cannot. */
  private String checkedOut(GuardedFolder top) {
    try {
      GitHistory history = history(top).orElse(null);
      return history == null ? "" : history.head().map(ObjectId::name).orElse("");
    } catch (IOException | IllegalArgumentException _) {
      return "";
    }
  }

  private Optional<GitHistory> history(GuardedFolder top) throws IOException {
    Path workTree =
        Stream.iterate(top.path(), Objects::nonNull, Path::getParent)
            .filter(Guard::isWorkTree)
            .findFirst()
            .orElse(null);
    if (workTree == null) {
      return Optional.empty();
    }
    synchronized (opened) {
      Repository git = opened.get(workTree);
      if (git == null) {
        git = GitHistory.open(workTree);
        opened.put(workTree, git);
      }
      return Optional.of(new GitHistory(git, top));
    }
  }

  private WordIndex index(Tree tree) {
    return indexes.computeIfAbsent(
        DigestUtils.sha256Hex(tree.root().toString()).substring(0, 24),
        name -> {
          Path all = settings.get().home().folder("repositories");
          Stream.of(requireNonNullElse(all.toFile().listFiles(), new File[0]))
              .filter(
                  old ->
                      Instant.ofEpochMilli(old.lastModified()).plus(KEPT).isBefore(Instant.now()))
              .forEach(FileUtils::deleteQuietly);
          return new WordIndex(all.resolve(name));
        });
  }

  private static <T> T reading(Path folder, IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new InputException(
          folder + " could not be read (" + Words.excerpt("" + e.getMessage(), 200) + ").", e);
    }
  }

  @Override
  public void close() {
    indexes.values().forEach(WordIndex::close);
    opened.values().forEach(Repository::close);
  }
}
