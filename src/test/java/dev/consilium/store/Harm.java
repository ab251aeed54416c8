package dev.consilium.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.support.FileLocks;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What disks and other programs do to a file. */
public final class Harm {
  static final int BLOCK = 4096;

  private Harm() {}

  /** Zeroes every block that holds {@code text}, so the one in use is among them. */
  public static void zeroBlocksWith(Path file, String text) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String content = new String(bytes, ISO_8859_1);
    assertThat(content.contains(text)).as("%s holds %s", file, text).isTrue();
    for (int at = content.indexOf(text); at >= 0; at = content.indexOf(text, at + 1)) {
      Arrays.fill(bytes, at - at % BLOCK, at - at % BLOCK + BLOCK, (byte) 0);
    }
    Files.write(file, bytes);
  }

  /** The two are of one length, so nothing else in the file moves. */
  public static void replace(Path file, String text, String other) throws IOException {
    String content = Files.readString(file, ISO_8859_1);
    assertThat(content.contains(text)).as("%s holds %s", file, text).isTrue();
    Files.writeString(file, content.replace(text, other), ISO_8859_1);
  }

  interface Deed {
    void run() throws IOException;
  }

  /** An open Consilium keeps the file for a moment after its last request. */
  static void whileUnlocked(Path home, Deed deed) throws IOException {
    try (Closeable _ = FileLocks.acquire(home.resolve("sessions/store.lock"))) {
      deed.run();
    }
  }
}
