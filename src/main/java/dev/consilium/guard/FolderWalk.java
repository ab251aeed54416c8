package dev.consilium.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.support.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.eclipse.jgit.ignore.IgnoreNode;

/** Finds the files of a folder that Git would not ignore. It follows no link. */
final class FolderWalk {
  private record Rules(Path folder, IgnoreNode patterns) {}

  private final Deque<Rules> rules = new ArrayDeque<>();
  private final Consumer<Path> onFile;
  private final BiConsumer<String, Path> onSkipped;

  private FolderWalk(Consumer<Path> onFile, BiConsumer<String, Path> onSkipped) {
    this.onFile = onFile;
    this.onSkipped = onSkipped;
  }

  /** {@code onSkipped} hears the reason and the path. */
  static void walk(Path root, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    FolderWalk walk = new FolderWalk(onFile, onSkipped);
    List<Path> lineage = Stream.iterate(root, Objects::nonNull, Path::getParent).toList();
    int repository =
        IntStream.range(0, lineage.size())
            .filter(i -> Files.exists(lineage.get(i).resolve(".git")))
            .findFirst()
            .orElse(0);
    Path top = lineage.get(repository);
    if (Files.exists(top.resolve(".git"))) {
      walk.obey(top, Path.of(System.getProperty("user.home"), ".config", "git", "ignore"));
      walk.obey(top, top.resolve(".git/info/exclude"));
    }
    for (Path ancestor : lineage.subList(1, repository + 1).reversed()) {
      walk.enter(ancestor);
    }
    walk.visit(root);
  }

  private void enter(Path folder) throws IOException {
    obey(folder, folder.resolve(".gitignore"));
  }

  private void obey(Path folder, Path file) throws IOException {
    IgnoreNode patterns = new IgnoreNode();
    if (Files.isRegularFile(file)) {
      patterns.parse(new ByteArrayInputStream(TextFiles.read(file).getBytes(UTF_8)));
    }
    rules.push(new Rules(folder, patterns));
  }

  private void visit(Path folder) throws IOException {
    enter(folder);
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.filter(child -> !child.endsWith(".git")).sorted().toList();
    }
    for (Path child : children) {
      boolean isFolder = Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS);
      if (isIgnored(child, isFolder)) {
        onSkipped.accept("ignored by .gitignore", child);
      } else if (!Files.isReadable(child)
          || !(isFolder || Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS))) {
        onSkipped.accept("links or unreadable", child);
      } else if (isFolder) {
        visit(child);
      } else {
        onFile.accept(child);
      }
    }
    rules.pop();
  }

  /** The nearest .gitignore that has an opinion decides. */
  private boolean isIgnored(Path path, boolean isFolder) {
    return rules.stream()
        .map(
            each ->
                each.patterns()
                    .checkIgnored(
                        FilenameUtils.separatorsToUnix(each.folder().relativize(path).toString()),
                        isFolder))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(false);
  }
}
