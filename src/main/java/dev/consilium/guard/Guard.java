package dev.consilium.guard;

import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Decides what may leave the computer. */
public final class Guard {
  /**
   * Also what grep and tput write with a colour: erase to the line's end, and the character set.
   */
  private static final Regex COLOUR = new Regex("\\e(?:\\[[\\d;:]*+[mK]|\\(B)");

  private final Settings settings;

  public Guard(Settings settings) {
    this.settings = settings;
  }

  /** What someone typed, with its credentials masked. */
  public String mask(String text) {
    return mask("", text);
  }

  /**
   * A file's text, with its credentials masked. It loses its colours only if it has credentials,
   * since callers take any change for one.
   */
  public String mask(String fileName, String text) {
    String plain = uncoloured(text);
    String masked = Secrets.mask(fileName, settings.redact(plain));
    return masked.equals(plain) ? text : masked;
  }

  private static String uncoloured(String text) {
    return text.indexOf('\033') < 0 ? text : COLOUR.matcher(text).replaceAll("");
  }

  /** What to tell the user. */
  public static String notice(String where) {
    return "A credential in " + where + " was masked before it was stored or sent.";
  }

  /** Whether a file is a private key, as opposed to mentioning one. */
  public boolean isPrivateKey(String text) {
    return Secrets.isPrivateKey(uncoloured(text));
  }

  /**
   * Finds the files of a folder that may be sent. {@code onSkipped} hears the reason and the path.
   */
  public void walk(Path folder, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    FolderWalk.walk(folder, settings, onFile, onSkipped);
  }

  /** Whether a folder is the top of a Git work tree. */
  public static boolean isWorkTree(Path folder) {
    return Files.exists(folder.resolve(".git"));
  }

  /** The top of a repository that the user has named. */
  public GuardedFolder open(Path folder) throws IOException {
    Path real = folder.toRealPath();
    Optional<String> obstacle =
        real.equals(real(settings.home().root()).orElse(null))
            ? Optional.of(GuardedFolder.OWN)
            : FolderWalk.obstacle(real, real, settings);
    if (obstacle.isPresent()) {
      throw new InputException(
          folder
              + " holds "
              + obstacle.get()
              + ", which are never sent: name the project's folder.");
    }
    return GuardedFolder.of(real, settings);
  }

  public boolean isCredentialFile(Path file) throws IOException {
    return FileKind.isCredentials("" + file) || FileKind.isCredentials("" + file.toRealPath());
  }

  /**
   * The file or folder that an MCP client names, if a walk of one of its roots would find it. It is
   * judged by where it really leads, so that neither ".." nor a link gets round that.
   */
  public Path permitted(String name, List<Path> roots) {
    Stream<Path> extra = settings.get(Setting.MCP_ROOTS).stream();
    List<Path> allowed =
        Stream.concat(roots.stream(), extra).flatMap(root -> real(root).stream()).toList();
    Optional<Path> own = real(settings.home().root());
    Path found =
        allowed.stream()
            .flatMap(root -> real(root, name).stream())
            .filter(file -> allowed.stream().anyMatch(file::startsWith))
            // Stored sessions must not be reachable as files.
            .filter(
                file ->
                    own.filter(home -> file.startsWith(home) || home.startsWith(file)).isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        Words.excerpt(name, 200)
                            + " does not exist or is outside the folders that MCP may read "
                            + allowed
                            + ": the user can add one in Settings."));
    Optional<String> obstacle = obstacle(name, found, allowed);
    if (obstacle.isPresent()) {
      throw new InputException(
          "%s is not open to MCP (%s).".formatted(Words.excerpt(name, 200), obstacle.get()));
    }
    return found;
  }

  private Optional<String> obstacle(String name, Path found, List<Path> allowed) {
    if (FileKind.isCredentials(name) && !Files.isDirectory(found)) {
      return Optional.of("credentials");
    }
    // A root inside another does not open what the outer one keeps shut.
    Path outermost =
        allowed.stream()
            .filter(found::startsWith)
            .min(Comparator.comparingInt(Path::getNameCount))
            .orElseThrow();
    try {
      return FolderWalk.obstacle(outermost, found, settings);
    } catch (IOException e) {
      throw new InputException(
          Words.excerpt(name, 200) + " could not be read (" + e.getMessage() + ").", e);
    }
  }

  private static Optional<Path> real(Path root, String name) {
    try {
      return real(root.resolve(name));
    } catch (InvalidPathException _) {
      // No file has such a name, as with * on Windows.
      return Optional.empty();
    }
  }

  private static Optional<Path> real(Path path) {
    try {
      return Optional.of(path.toRealPath());
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
