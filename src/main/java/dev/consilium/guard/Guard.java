package dev.consilium.guard;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Decides what may leave the computer. */
public final class Guard {
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile(
          "(?i).*\\.env(\\.local)?|\\.env[._ ~-](?!example|sample|template|dist).*|\\.dev\\.vars.*|\\.envrc|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|.*\\.(p12|pfx|jks|keystore|ppk|kdbx|tfstate(\\.backup)?)"
              + "|[._]netrc|\\.pgpass|\\.npmrc|\\.pypirc|\\.git-credentials|\\.htpasswd|credentials(\\.json)?|kubeconfig");

  private final Settings settings;

  public Guard(Settings settings) {
    this.settings = settings;
  }

  /** What someone typed, with its credentials masked. */
  public String mask(String text) {
    return Secrets.mask(text, settings);
  }

  /** A file's text, with its credentials masked. */
  public String mask(String fileName, String text) {
    return Secrets.mask(text, settings);
  }

  /** What to tell the user. */
  public static String notice(String where) {
    return "A credential in " + where + " was masked before it was stored or sent.";
  }

  /** Whether a file is a private key, as opposed to mentioning one. */
  public boolean isPrivateKey(String text) {
    return Secrets.isPrivateKey(text);
  }

  /**
   * Finds the files of a folder that may be sent. {@code onSkipped} hears the reason and the path.
   */
  public void walk(Path folder, Consumer<Path> onFile, BiConsumer<String, Path> onSkipped)
      throws IOException {
    FolderWalk.walk(folder, onFile, onSkipped);
  }

  public boolean isCredentialFile(Path file) throws IOException {
    return Stream.of(file, file.toRealPath())
        .anyMatch(
            path ->
                CREDENTIAL_NAME.matcher("" + path.getFileName()).matches()
                    || path.endsWith(".kube/config")
                    || path.endsWith(".docker/config.json"));
  }

  /** Judged by where a path really leads, so that neither ".." nor a link gets out of a root. */
  public Path permitted(String name, List<Path> roots) {
    Stream<Path> extra =
        Arrays.stream(
                StringUtils.split(settings.get("CONSULT_MCP_ROOTS").orElse(""), File.pathSeparator))
            .map(Path::of);
    List<Path> allowed =
        Stream.concat(roots.stream(), extra).flatMap(root -> real(root).stream()).toList();
    Optional<Path> own = real(settings.home().root());
    return allowed.stream()
        .flatMap(root -> real(root.resolve(name)).stream())
        .filter(file -> allowed.stream().anyMatch(file::startsWith))
        // Stored sessions must not be reachable as files.
        .filter(
            file -> own.filter(home -> file.startsWith(home) || home.startsWith(file)).isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Words.excerpt(name, 200)
                        + " does not exist or is outside the folders that MCP may read "
                        + allowed
                        + ": the user can add one in Settings."));
  }

  private static Optional<Path> real(Path path) {
    try {
      return Optional.of(path.toRealPath());
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
