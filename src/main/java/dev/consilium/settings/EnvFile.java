package dev.consilium.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import dev.consilium.support.TextFiles;
import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The user's {@code .env} file. */
final class EnvFile {
  private static final Pattern TRAILING_COMMENT =
      Pattern.compile("[^=]*=\\s*+(?:\"[^\"]*\"|'[^']*'|[^#\"']*?)(\\s+#.*)");

  private final Path file;

  EnvFile(Path file) {
    this.file = file;
  }

  Map<String, String> read() {
    Map<String, String> values = new HashMap<>();
    lines().forEach(line -> parse(line).ifPresent(e -> values.put(e.getKey(), unquoted(e))));
    return values;
  }

  /** Sets each value, or removes it if empty, and keeps every other line. */
  void update(Map<String, String> changes) {
    Map<String, String> unwritten = new TreeMap<>(changes);
    List<String> lines = new ArrayList<>();
    for (String line : lines()) {
      String name = parse(line).map(DotenvEntry::getKey).orElse("");
      String value = unwritten.remove(name);
      if (!changes.containsKey(name)) {
        lines.add(line);
      } else if (value != null && !value.isBlank()) {
        Matcher comment = TRAILING_COMMENT.matcher(line);
        lines.add(
            line.substring(0, line.indexOf(name))
                + assignment(name, value)
                + (comment.matches() ? comment.group(1) : ""));
      }
    }
    unwritten.values().removeIf(String::isBlank);
    unwritten.forEach((name, value) -> lines.add(assignment(name, value)));
    replaceWith(lines);
  }

  private static String assignment(String name, String given) {
    String value = given.strip();
    if (!value.matches("[^\\p{Cntrl}\"]*")) {
      throw new InputException(name + " cannot hold a line break or a double quote: remove it.");
    }
    String quote = value.matches("[\\w./:@=,+-]*") ? "" : value.contains("'") ? "\"" : "'";
    return name + "=" + quote + value + quote;
  }

  private void replaceWith(List<String> lines) {
    try {
      SafeFiles.replace(
          file, lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8));
    } catch (IOException e) {
      throw new InputException(
          "Cannot write " + file + ": check its permissions and the free space.", e);
    }
  }

  private List<String> lines() {
    try {
      return Files.exists(file) ? TextFiles.read(file).lines().toList() : List.of();
    } catch (IOException e) {
      throw new InputException("Cannot read " + file + ": check its permissions.", e);
    }
  }

  /** One line at a time, so that a stray quote cannot swallow the lines after it. */
  private static Optional<DotenvEntry> parse(String line) {
    DotenvReader reader =
        new DotenvReader("", "") {
          @Override
          public List<String> read() {
            // dotenv-java knows neither the shell's "export" nor its single quotes.
            return List.of(line.strip().replaceFirst("^export\\s+", ""));
          }
        };
    return new DotenvParser(reader, false, false).parse().stream().findFirst();
  }

  private static String unquoted(DotenvEntry variable) {
    return StringUtils.unwrap(variable.getValue(), '\'');
  }
}
