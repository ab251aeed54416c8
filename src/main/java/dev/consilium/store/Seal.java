package dev.consilium.store;

import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * The database as Consilium last closed it, noted in a file beside it. One that differs has met a
 * crash, another program or a failing disk, and is read back before it is used.
 */
record Seal(int format, String fingerprint, Census census) {
  private static Path beside(DatabaseFile file) {
    return file.path().resolveSibling("seal.json");
  }

  static Optional<Seal> of(DatabaseFile file) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(beside(file).toFile(), Seal.class))
          .filter(seal -> seal.census != null && seal.census.rows() != null);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  static Seal now(DatabaseFile file, Census census) throws IOException {
    return new Seal(Formats.CURRENT, fingerprint(file), census);
  }

  static void set(DatabaseFile file, Census census) {
    try {
      SafeFiles.replace(beside(file), Json.MAPPER.writeValueAsBytes(now(file, census)));
    } catch (IOException _) {
      // The old one no longer fits, which costs a reading back.
    }
  }

  static void remove(DatabaseFile file) throws IOException {
    Files.deleteIfExists(beside(file));
  }

  boolean fits(DatabaseFile file) throws IOException {
    return format == Formats.CURRENT && fingerprint(file).equals(fingerprint);
  }

  private static String fingerprint(DatabaseFile file) throws IOException {
    return Files.size(file.path())
        + " "
        + (file.isSmall()
            ? FileUtils.checksumCRC32(file.path().toFile())
            : Files.getLastModifiedTime(file.path()));
  }
}
