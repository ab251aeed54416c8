package dev.consilium.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.settings.Settings;
import dev.consilium.support.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.eclipse.jgit.ignore.IgnoreNode;

/** The patterns by which Git would ignore the children of one folder. Paths are real ones. */
final class IgnoreRules {
  /** {@code start} is where, in the text of a path, the part below the file of patterns begins. */
  private record Patterns(int start, IgnoreNode node) {}

  private final Settings settings;
  private final boolean ignoresCase;

  /** Strongest first. */
  private final List<Patterns> patterns;

  private IgnoreRules(Settings settings, boolean ignoresCase, List<Patterns> inherited) {
    this.settings = settings;
    this.ignoresCase = ignoresCase;
    this.patterns = new ArrayList<>(inherited);
  }

  static IgnoreRules of(Path folder, Settings settings) throws IOException {
    Path top =
        Stream.iterate(folder, Objects::nonNull, Path::getParent)
            .filter(Guard::isWorkTree)
            .findFirst()
            .orElse(folder);
    IgnoreRules rules = none(settings).inside(top);
    for (int depth = top.getNameCount(); depth < folder.getNameCount(); depth++) {
      top = top.resolve(folder.getName(depth));
      rules = rules.inside(top);
    }
    return rules;
  }

  static IgnoreRules none(Settings settings) {
    return new IgnoreRules(settings, false, List.of());
  }

  IgnoreRules with(Path folder, String text) throws IOException {
    IgnoreRules rules = new IgnoreRules(settings, ignoresCase, patterns);
    rules.obey(folder, text);
    return rules;
  }

  /** The rules of a child folder. A repository inside another inherits nothing. */
  IgnoreRules inside(Path folder) throws IOException {
    IgnoreRules rules = new IgnoreRules(settings, ignoresCase, patterns);
    if (Guard.isWorkTree(folder)) {
      GitConfig config = new GitConfig(folder, settings);
      rules =
          new IgnoreRules(
              settings, config.ignoresCase(), config.isRepository() ? List.of() : patterns);
      for (Path file : config.excludes()) {
        rules.obey(folder, file);
      }
    }
    rules.obey(folder, folder.resolve(".gitignore"));
    return rules;
  }

  /** The nearest file of patterns that has an opinion decides. */
  boolean ignore(Path child, boolean isFolder) {
    String path = FilenameUtils.separatorsToUnix(child.toString());
    for (Patterns each : patterns) {
      Boolean ignored = each.node.checkIgnored(folded(path.substring(each.start)), isFolder);
      if (ignored != null) {
        return ignored;
      }
    }
    return false;
  }

  private void obey(Path folder, Path file) throws IOException {
    if (Files.isRegularFile(file)) {
      obey(folder, TextFiles.read(file));
    }
  }

  private void obey(Path folder, String text) throws IOException {
    IgnoreNode node = new IgnoreNode();
    node.parse(new ByteArrayInputStream(folded(text).getBytes(UTF_8)));
    patterns.addFirst(new Patterns(folder.resolve("x").toString().length() - 1, node));
  }

  private String folded(String text) {
    return ignoresCase ? text.toLowerCase(Locale.ROOT) : text;
  }
}
