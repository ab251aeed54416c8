package dev.consilium.attachments;

import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;

/** The stored contents of attachments, named by their hash. */
public final class Blobs {
  /** Long enough for an unsent draft to be come back to. */
  private static final Duration UNUSED_LIFE = Duration.ofDays(14);

  private final Home home;

  public Blobs(Home home) {
    this.home = home;
  }

  private Path folder() {
    return home.folder("sessions/attachments");
  }

  Path file(String hash) {
    return folder().resolve(hash);
  }

  String put(byte[] content) throws IOException {
    String hash = DigestUtils.sha256Hex(content);
    SafeFiles.replace(file(hash), content);
    return hash;
  }

  public byte[] bytes(String hash) {
    try {
      return Files.readAllBytes(file(hash));
    } catch (IOException e) {
      throw new InputException(
          "An attachment's stored copy is missing from " + folder() + ": attach the file again.",
          e);
    }
  }

  public void delete(Collection<String> hashes) {
    hashes.forEach(hash -> FileUtils.deleteQuietly(file(hash).toFile()));
  }

  /** Removes what was attached long ago and never sent. */
  public void sweep(Set<String> used) {
    for (File file : FileUtils.listFiles(folder().toFile(), null, false)) {
      if (!used.contains(file.getName())
          && FileUtils.isFileOlder(file, Instant.now().minus(UNUSED_LIFE))) {
        FileUtils.deleteQuietly(file);
      }
    }
  }
}
