package dev.consilium.guard;

import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Walks a folder through {@link GuardedFolder}. */
final class FolderWalk {
  private FolderWalk() {}

  /** {@code onSkipped} hears the reason and the path. */
  static void walk(
      Path root, Settings settings, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    Path real = root.toRealPath();
    visit(
        GuardedFolder.of(real, settings),
        file -> onFile.accept(root.resolve(real.relativize(file))),
        (reason, path) -> onSkipped.accept(reason, root.resolve(real.relativize(path))));
  }

  /** Why a walk of {@code root} would not reach {@code target}. Both are real paths. */
  static Optional<String> obstacle(Path root, Path target, Settings settings) throws IOException {
    if (Stream.iterate(target, path -> path != null, Path::getParent)
        .anyMatch(FileKind::isInternals)) {
      return Optional.of(GuardedFolder.INTERNALS);
    }
    List<String> reasons = new ArrayList<>();
    GuardedFolder folder = GuardedFolder.of(root, settings);
    for (int depth = root.getNameCount();
        depth < target.getNameCount() && reasons.isEmpty();
        depth++) {
      var _ =
          folder.admit(
              folder.path().resolve(target.getName(depth)), (reason, _) -> reasons.add(reason));
      folder = folder.inside(target.getName(depth).toString());
    }
    return reasons.stream().findFirst();
  }

  private static void visit(
      GuardedFolder folder, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    for (GuardedFolder.Child child : folder.children(onSkipped)) {
      if (child.attributes().isDirectory()) {
        visit(folder.inside("" + child.path().getFileName()), onFile, onSkipped);
      } else {
        onFile.accept(child.path());
      }
    }
  }
}
