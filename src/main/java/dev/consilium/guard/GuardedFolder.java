package dev.consilium.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** One folder on a walk, and which of its children may leave the computer. It follows no link. */
public final class GuardedFolder {
  static final String INTERNALS = "version control's own files";
  static final String OWN = "Consilium's own files";
  private static final String UNREADABLE = "links or unreadable";

  /** An ordinary file or a folder. */
  public record Child(Path path, BasicFileAttributes attributes) {}

  private final Path path;
  private final IgnoreRules rules;
  private final IgnoreRules committed;
  private final Path home;

  private GuardedFolder(Path path, IgnoreRules rules, IgnoreRules committed, Path home) {
    this.committed = committed;
    this.path = path;
    this.rules = rules;
    this.home = home;
  }

  static GuardedFolder of(Path real, Settings settings) throws IOException {
    Path home = settings.home().root();
    return new GuardedFolder(
        real,
        IgnoreRules.of(real, settings),
        IgnoreRules.none(settings),
        Files.exists(home) ? home.toRealPath() : home);
  }

  /** Its real path. */
  public Path path() {
    return path;
  }

  /** The folder need not exist, since a commit may have one that the disk lacks. */
  public GuardedFolder inside(String name) throws IOException {
    Path child = path.resolve(name);
    return new GuardedFolder(child, rules.inside(child), committed, home);
  }

  /**
   * Also obeys a commit's {@code .gitignore} here, which can add to the disk's rules and lift none.
   */
  public GuardedFolder ignoring(String patterns) throws IOException {
    return new GuardedFolder(path, rules, committed.with(path, patterns), home);
  }

  /** In order of name. {@code onSkipped} hears the reason and the path of each of the others. */
  public List<Child> children(BiConsumer<String, Path> onSkipped) throws IOException {
    List<Path> paths;
    try (Stream<Path> listing = Files.list(path)) {
      paths = listing.filter(child -> !child.endsWith(".git")).sorted().toList();
    }
    return paths.stream().flatMap(child -> admit(child, onSkipped).stream()).toList();
  }

  Optional<Child> admit(Path child, BiConsumer<String, Path> onSkipped) {
    try {
      BasicFileAttributes found =
          Files.readAttributes(child, BasicFileAttributes.class, NOFOLLOW_LINKS);
      boolean usable =
          found.isRegularFile()
              || (found.isDirectory() && Files.isReadable(child) && !isJunction(child, found));
      Optional<String> reason =
          reasonToWithhold(child, found.isDirectory())
              .or(() -> Optional.of(UNREADABLE).filter(_ -> !usable));
      reason.ifPresent(why -> onSkipped.accept(why, child));
      return Optional.of(new Child(child, found)).filter(_ -> reason.isEmpty());
    } catch (IOException _) {
      onSkipped.accept(UNREADABLE, child);
      return Optional.empty();
    }
  }

  /** Windows' other link to a folder, which Java reports as a folder. */
  private static boolean isJunction(Path folder, BasicFileAttributes found) throws IOException {
    return found.isOther() && !folder.toRealPath().equals(folder);
  }

  /** Judges a child by its name, as one in a commit must be. */
  public boolean allows(String name, boolean isFolder) {
    try {
      Path child = path.resolve(name);
      return path.equals(child.normalize().getParent())
          && reasonToWithhold(child, isFolder).isEmpty();
    } catch (InvalidPathException _) {
      return false;
    }
  }

  private Optional<String> reasonToWithhold(Path child, boolean isFolder) {
    if (rules.ignore(child, isFolder) || committed.ignore(child, isFolder)) {
      return Optional.of("ignored by Git");
    }
    if (!isFolder) {
      return Optional.of("credentials").filter(_ -> FileKind.isCredentials(child.toString()));
    }
    return child.equals(home)
        ? Optional.of(OWN)
        : Optional.of(INTERNALS).filter(_ -> FileKind.isInternals(child));
  }
}
