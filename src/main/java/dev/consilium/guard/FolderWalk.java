package dev.consilium.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the files of a folder that Git would not ignore. It follows no link. */
final class FolderWalk {
  private static final String INTERNALS = "version control's own files";

  private FolderWalk() {}

  /** {@code onSkipped} hears the reason and the path. */
  static void walk(
      Path root, Settings settings, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    Path real = root.toRealPath();
    visit(
        real,
        IgnoreRules.of(real, settings),
        file -> onFile.accept(root.resolve(real.relativize(file))),
        (reason, path) -> onSkipped.accept(reason, root.resolve(real.relativize(path))));
  }

  /** Why a walk of {@code root} would not reach {@code target}. Both are real paths. */
  static Optional<String> obstacle(Path root, Path target, Settings settings) throws IOException {
    if (Stream.iterate(target, path -> path != null, Path::getParent)
        .anyMatch(FileKind::isInternals)) {
      return Optional.of(INTERNALS);
    }
    Path path = root;
    IgnoreRules rules = IgnoreRules.of(root, settings);
    for (int depth = root.getNameCount(); depth < target.getNameCount(); depth++) {
      path = path.resolve(target.getName(depth));
      Optional<String> reason = reasonToSkip(path, rules);
      if (reason.isPresent()) {
        return reason;
      }
      rules = rules.inside(path);
    }
    return Optional.empty();
  }

  private static void visit(
      Path folder, IgnoreRules rules, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.filter(child -> !child.endsWith(".git")).sorted().toList();
    }
    for (Path child : children) {
      Optional<String> reason = reasonToSkip(child, rules);
      if (reason.isPresent()) {
        onSkipped.accept(reason.get(), child);
      } else if (Files.isDirectory(child)) {
        visit(child, rules.inside(child), onFile, onSkipped);
      } else {
        onFile.accept(child);
      }
    }
  }

  private static Optional<String> reasonToSkip(Path path, IgnoreRules rules) {
    boolean isFolder = Files.isDirectory(path, NOFOLLOW_LINKS);
    if (rules.ignore(path, isFolder)) {
      return Optional.of("ignored by Git");
    }
    if (!Files.isReadable(path) || !(isFolder || Files.isRegularFile(path, NOFOLLOW_LINKS))) {
      return Optional.of("links or unreadable");
    }
    return isFolder && FileKind.isInternals(path) ? Optional.of(INTERNALS) : Optional.empty();
  }
}
