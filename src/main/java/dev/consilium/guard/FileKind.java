package dev.consilium.guard;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** What a file's path says about its content, by {@code files.yaml}. */
enum FileKind {
  SECRETS,
  MESSAGES,
  CONFIG,
  SHELL,
  CODE,
  UNKNOWN;

  /** Apart, so that typed text, which has no path, does not wait for them. */
  private static final class Patterns {
    static final JsonNode RULES = Rules.read("files.yaml");
    static final Regex CREDENTIALS = end("credentials");
    static final Regex INTERNALS = end("internals");
    static final List<Map.Entry<FileKind, Regex>> KINDS =
        Stream.of(SECRETS, MESSAGES, CONFIG, SHELL, CODE)
            .map(kind -> Map.entry(kind, end(kind.name().toLowerCase(Locale.ROOT))))
            .toList();

    static Regex end(String rule) {
      return Regex.of("(?:^|/)", RULES.required(rule), "$");
    }
  }

  static FileKind of(String path) {
    if (path.isEmpty()) {
      return UNKNOWN;
    }
    return Patterns.KINDS.stream()
        .filter(kind -> kind.getValue().isIn(plain(path)))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(UNKNOWN);
  }

  static boolean isCredentials(String path) {
    // A walk asks this of every file, and most of its time would go on the folders above.
    String plain = plain(path);
    return Patterns.CREDENTIALS.isIn(
        plain.substring(plain.lastIndexOf('/', plain.lastIndexOf('/') - 1) + 1));
  }

  /** Whether this is where version control keeps history, known by its name or by what it holds. */
  static boolean isInternals(Path path) {
    return Patterns.INTERNALS.isIn(plain(path.toString()))
        || (Files.isRegularFile(path.resolve("HEAD"))
            && Files.isDirectory(path.resolve("objects"))
            && Files.isDirectory(path.resolve("refs")));
  }

  private static String plain(String path) {
    return FilenameUtils.separatorsToUnix(path).toLowerCase(Locale.ROOT);
  }
}
