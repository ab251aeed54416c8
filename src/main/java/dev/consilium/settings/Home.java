package dev.consilium.settings;

import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.Matcher;

/** The folder that holds everything Consilium keeps, readable by its owner only. */
public record Home(Path root) {
  public static Home from(Map<String, String> environment) {
    String chosen = environment.getOrDefault(Setting.HOME.name(), "");
    return new Home(path(chosen.isBlank() ? "~/.consult" : chosen).toAbsolutePath());
  }

  /** A path from a setting. No shell expands a ~ in {@code .env} or in an MCP client's settings. */
  public static Path path(String typed) {
    return Path.of(
        typed.replaceFirst(
            "^~(?=$|[/\\\\])", Matcher.quoteReplacement(System.getProperty("user.home"))));
  }

  public Path envFile() {
    return root.resolve(".env");
  }

  /** A folder inside the home, created on first use. */
  public Path folder(String name) {
    Path folder = root.resolve(name);
    try {
      return SafeFiles.isPosix(folder)
          ? Files.createDirectories(
              folder,
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
          : Files.createDirectories(folder);
    } catch (IOException e) {
      throw new InputException(
          "Cannot create "
              + folder
              + ": set "
              + Setting.HOME
              + " to a folder that you can write to.",
          e);
    }
  }
}
