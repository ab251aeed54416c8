package dev.consilium.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import dev.consilium.support.TextFiles;
import dev.consilium.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the user has written down once for every question: their own, and a repository's. */
public record StandingContext(Home home) {
  public static final int LONGEST = 20_000;
  public static final String IN_REPOSITORY = ".consult/context.md";

  public Path own() {
    return home.root().resolve("context.md");
  }

  public static Path of(Path repository) {
    return repository.resolve(IN_REPOSITORY);
  }

  /** Empty if there is no such file. */
  public String read(Path file) {
    try {
      return Files.isRegularFile(file) && (file.equals(own()) || !isLinked(file))
          ? decoded(Files.newInputStream(file), "" + file)
          : "";
    } catch (IOException e) {
      throw new InputException(file + " could not be read (" + e.getMessage() + ").", e);
    }
  }

  /** A repository comes from elsewhere, and a link in it could lead to any file. */
  private static boolean isLinked(Path file) {
    return Files.isSymbolicLink(file) || Files.isSymbolicLink(file.resolveSibling(""));
  }

  /** Closes {@code content}. */
  static String decoded(InputStream content, String name) throws IOException {
    try (content) {
      return checked(TextFiles.decode(content.readNBytes(4 * LONGEST + 8)).strip(), name);
    }
  }

  private static String checked(String text, String name) {
    if (text.length() > LONGEST) {
      throw new InputException(
          name
              + " is over "
              + Words.count(LONGEST, "character")
              + ", and would go with every call: shorten it.");
    }
    return text;
  }

  public void save(Path file, String text) {
    byte[] content = (checked(text.strip(), "The standing context") + "\n").getBytes(UTF_8);
    try {
      if (file.equals(own())) {
        SafeFiles.replace(home.folder("").resolve(file.getFileName()), content);
      } else if (isLinked(file)) {
        throw new InputException(file + " is a link, which is never read: remove it first.");
      } else if (!text.isBlank() || Files.exists(file)) {
        SafeFiles.write(file, content);
      }
    } catch (IOException e) {
      throw new InputException(file + " could not be written (" + e.getMessage() + ").", e);
    }
  }
}
