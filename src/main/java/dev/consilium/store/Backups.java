package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.run.Damage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies of the database, one for each of the last days on which it was used, and what is done with
 * them when it is damaged. Used only under the store's lock, with the database closed.
 */
final class Backups {
  private static final Logger LOG = LoggerFactory.getLogger(Backups.class);
  private static final int DAYS_KEPT = 5;

  /** A database this small is copied after every consultation, and a larger one every so often. */
  private static final long SMALL = 16 << 20;

  private static final Duration EVERY = Duration.ofMinutes(30);
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss-SSS", Locale.ROOT);
  private static final String UNANSWERED = "unanswered";

  private final Path sessions;
  private final Path folder;

  Backups(Path sessions) {
    this.sessions = sessions;
    folder = sessions.resolve("backups");
  }

  /** Newest first. */
  static List<Path> in(Path folder) {
    return children(folder).filter(file -> file.toString().matches(".*\\d\\.mv\\.db")).toList();
  }

  private static Stream<Path> children(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .map(File::toPath)
        .sorted(Comparator.reverseOrder());
  }

  /** A backup that fails costs nothing but itself. */
  void refresh(Path database) {
    Path today =
        folder.resolve("consilium-" + LocalDate.now(ZoneId.systemDefault()) + DatabaseFile.SUFFIX);
    Path draft = folder.resolve("copying");
    try {
      if (Files.size(database) <= SMALL
          || !FileUtils.isFileNewer(today.toFile(), Instant.now().minus(EVERY))) {
        Files.createDirectories(folder);
        Files.move(
            Files.copy(database, draft, StandardCopyOption.REPLACE_EXISTING),
            today,
            StandardCopyOption.ATOMIC_MOVE);
        in(folder).stream().skip(DAYS_KEPT).forEach(old -> FileUtils.deleteQuietly(old.toFile()));
      }
    } catch (IOException | UncheckedIOException e) {
      FileUtils.deleteQuietly(draft.toFile());
      LOG.warn("No backup was made: {}", e.getMessage());
    }
  }

  /** Every backup holds whatever has just been deleted for good. */
  void discardAll() {
    FileUtils.deleteQuietly(folder.toFile());
  }

  /** Moves a damaged database away with its backups, where rotation cannot reach them. */
  void setAside(Path database) throws IOException {
    Path aside =
        Files.createDirectory(
            sessions.resolve("damaged-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()))));
    Files.createFile(aside.resolve(UNANSWERED));
    if (Files.exists(folder)) {
      Files.move(folder, aside.resolve("backups"));
    }
    FileUtils.deleteQuietly(sessions.resolve("index").toFile());
    Files.move(database, aside.resolve(database.getFileName()));
  }

  /** Damage that the user has not yet answered, by restoring or declining. */
  Optional<Damage> damage() {
    return children(sessions)
        .filter(aside -> Files.exists(aside.resolve(UNANSWERED)))
        .findFirst()
        .map(
            aside ->
                new Damage(
                    aside,
                    in(aside.resolve("backups")).stream()
                        .findFirst()
                        .map(file -> Instant.ofEpochMilli(file.toFile().lastModified()))));
  }

  static void answered(Damage damage) {
    FileUtils.deleteQuietly(damage.setAside().resolve(UNANSWERED).toFile());
  }
}
