package dev.consilium.support;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Writes that lose nothing. */
public final class SafeFiles {
  private SafeFiles() {}

  /** All or nothing, and readable by its owner only, as a temporary file is born. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file;
    Path draft = Files.createTempFile(target.getParent(), ".draft", ".tmp");
    try {
      Files.move(Files.write(draft, content), target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Creates {@code stem.extension}, or {@code stem-2.extension} and so on if that is taken. */
  public static Path createFresh(Path folder, String stem, String extension) throws IOException {
    for (int copy = 1; ; copy++) {
      try {
        return Files.createFile(
            folder.resolve(stem + (copy == 1 ? "" : "-" + copy) + "." + extension));
      } catch (FileAlreadyExistsException _) {
        // Try the next number.
      }
    }
  }

  /** Words in any script, joined by hyphens, that are safe as a file's name everywhere. */
  public static String slug(String text) {
    return StringUtils.defaultIfEmpty(
        StringUtils.strip(
            Words.excerpt(text, 56)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "-"),
            "-"),
        "untitled");
  }
}
