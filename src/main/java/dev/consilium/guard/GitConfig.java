package dev.consilium.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.lib.Config;

/**
 * What Git's configuration says about ignoring files in one work tree, and who the user is. JGit
 * parses it. Opening a JGit repository instead would read the process's environment, run {@code
 * git}, and pass over {@code includeIf}.
 */
final class GitConfig {
  /** Git's own limit. */
  private static final int DEEPEST_INCLUDE = 10;

  private static final String SECTION_START = "(?m)(?<!\\\\\\r?\\n)^(?=[ \\t]*+\\[)";
  private static final Regex NEEDED = new Regex("(?i)^\\s*+\\[(?:core|include|remote|user)");

  private final Settings settings;
  private final Path top;
  private final Path gitDir;
  private final Path commonDir;
  private final Path home;
  private final List<String> remotes = new ArrayList<>();
  private Optional<Path> excludesFile;
  private boolean ignoresCase;
  private String userName = "";

  GitConfig(Path top, Settings settings) throws IOException {
    this.settings = settings;
    this.top = top;
    // In a worktree or a submodule, .git is a file that says where the repository is.
    String link = text(top.resolve(".git")).strip();
    gitDir = top.resolve(link.startsWith("gitdir:") ? link.substring(7).strip() : ".git");
    commonDir = gitDir.resolve(text(gitDir.resolve("commondir")).strip());
    home =
        path("HOME").or(() -> path("USERPROFILE")).orElse(Path.of(System.getProperty("user.home")));
    Path xdg = path("XDG_CONFIG_HOME").orElse(home.resolve(".config"));

    List<Path> files = new ArrayList<>();
    if (!settings.variable("GIT_CONFIG_NOSYSTEM").orElse("0").matches("(?i)1|true|yes|on")) {
      files.add(path("GIT_CONFIG_SYSTEM").orElse(Path.of("/etc/gitconfig")));
    }
    path("GIT_CONFIG_GLOBAL")
        .ifPresentOrElse(
            files::add,
            () -> {
              files.add(xdg.resolve("git/config"));
              files.add(home.resolve(".gitconfig"));
            });
    files.addAll(List.of(commonDir.resolve("config"), gitDir.resolve("config.worktree")));

    // An include can depend on the remotes, which the repository's own file names.
    read(commonDir.resolve("config"), 0);
    excludesFile = Optional.of(xdg.resolve("git/ignore"));
    for (Path file : files) {
      read(file, 0);
    }
    for (int i = 0; i < NumberUtils.toInt(settings.variable("GIT_CONFIG_COUNT").orElse("")); i++) {
      if (settings
          .variable("GIT_CONFIG_KEY_" + i)
          .orElse("")
          .equalsIgnoreCase("core.excludesFile")) {
        excludesFile =
            settings.variable("GIT_CONFIG_VALUE_" + i).map(this::expand).map(top::resolve);
      }
    }
  }

  /** The files of patterns that apply to the whole work tree, weakest first. */
  List<Path> excludes() {
    List<Path> files = new ArrayList<>(excludesFile.stream().toList());
    files.add(commonDir.resolve("info/exclude"));
    return files;
  }

  /** Git passes over a stray .git that leads to no repository. */
  boolean isRepository() {
    return Files.exists(gitDir.resolve("HEAD"));
  }

  String userName() {
    return userName;
  }

  boolean ignoresCase() {
    return ignoresCase;
  }

  /** A section at a time, since the last value wins and JGit does not keep the order. */
  private void read(Path file, int depth) throws IOException {
    if (depth > DEEPEST_INCLUDE) {
      throw new IOException(file + " includes itself");
    }
    for (String section : text(file).split(SECTION_START, -1)) {
      if (!NEEDED.isIn(section)) {
        continue;
      }
      Config config = new Config();
      try {
        config.fromText(section);
        userName = Objects.toString(config.getString("user", null, "name"), userName);
        ignoresCase = config.getBoolean("core", "ignoreCase", ignoresCase);
      } catch (ConfigInvalidException | IllegalArgumentException e) {
        throw new IOException(file + " is not a valid Git configuration: " + e.getMessage(), e);
      }
      for (String name : config.getStringList("core", null, "excludesFile")) {
        excludesFile = Optional.of(top.resolve(expand(StringUtils.defaultString(name))));
      }
      for (String remote : config.getSubsections("remote")) {
        remotes.add(StringUtils.defaultString(config.getString("remote", remote, "url")));
      }
      include(file, config.getStringList("include", null, "path"), depth);
      for (String condition : config.getSubsections("includeIf")) {
        if (holds(condition, file)) {
          include(file, config.getStringList("includeIf", condition, "path"), depth);
        }
      }
    }
  }

  private void include(Path file, String[] names, int depth) throws IOException {
    for (String name : names) {
      read(file.resolveSibling(expand(StringUtils.defaultString(name))), depth + 1);
    }
  }

  private boolean holds(String condition, Path file) throws IOException {
    String kind = StringUtils.substringBefore(condition, ':');
    String pattern = StringUtils.substringAfter(condition, ':');
    return switch (kind) {
      case "gitdir", "gitdir/i" -> {
        String start =
            pattern.startsWith("~/")
                ? real(home)
                : pattern.startsWith("./") ? real(file.resolveSibling("")) : "";
        String whole =
            start.isEmpty()
                ? (FilenameUtils.getPrefixLength(pattern) > 0 ? "" : "**/") + pattern
                : start + pattern.substring(1);
        yield kind.equals("gitdir")
            ? matches(whole, real(gitDir))
            : matches(whole.toLowerCase(Locale.ROOT), real(gitDir).toLowerCase(Locale.ROOT));
      }
      case "onbranch" ->
          matches(
              pattern,
              StringUtils.substringAfter(text(gitDir.resolve("HEAD")).strip(), "refs/heads/"));
      case "hasconfig" ->
          remotes.stream()
              .anyMatch(url -> matches(StringUtils.substringAfter(pattern, "remote.*.url:"), url));
      default -> false;
    };
  }

  private static boolean matches(String glob, String path) {
    String rooted = ("/" + glob + (glob.endsWith("/") ? "**" : "")).replaceAll("/+", "/");
    return new FastIgnoreRule(rooted).isMatch(("/" + path).replaceAll("/+", "/"), false, true);
  }

  private static String real(Path path) throws IOException {
    return FilenameUtils.separatorsToUnix("" + (Files.exists(path) ? path.toRealPath() : path));
  }

  private String expand(String name) {
    return name.startsWith("~/") ? home + name.substring(1) : name;
  }

  private Optional<Path> path(String variable) {
    return settings.variable(variable).map(Path::of);
  }

  private static String text(Path file) throws IOException {
    return Files.isRegularFile(file)
        ? StringUtils.stripStart(new String(Files.readAllBytes(file), UTF_8), "\uFEFF")
        : "";
  }
}
