package dev.consilium.settings;

import dev.consilium.support.InputException;
import dev.consilium.support.TextFiles;
import io.github.cdimascio.dotenv.DotenvEntry;
import io.github.cdimascio.dotenv.internal.DotenvParser;
import io.github.cdimascio.dotenv.internal.DotenvReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The user's {@code .env} file. */
final class EnvFile {
  private final Path file;

  EnvFile(Path file) {
    this.file = file;
  }

  Map<String, String> read() {
    Map<String, String> values = new HashMap<>();
    lines().forEach(line -> parse(line).ifPresent(e -> values.put(e.getKey(), unquoted(e))));
    return values;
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

  private static String unquoted(DotenvEntry entry) {
    return StringUtils.unwrap(entry.getValue(), '\'');
  }
}
