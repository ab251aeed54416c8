package dev.consilium.store;

import dev.consilium.sessions.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The folders that damaged databases are moved to. Changed under the store's lock. */
final class SetAside {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss-SSS", Locale.ROOT);
  private static final String PREFIX = "damaged-";
  private static final String UNANSWERED = "unanswered";
  private static final String RESTORED = "restored";
  private static final String DATABASE = "consilium" + DatabaseFile.SUFFIX;
  private static final String BACKUPS = "backups";

  private final Path sessions;
  private final Backups backups;

  SetAside(Path sessions) {
    this.sessions = sessions;
    backups = new Backups(sessions);
  }

  /** Newest first. */
  private Stream<Path> folders() {
    return Backups.children(sessions)
        .filter(folder -> folder.getFileName().toString().startsWith(PREFIX));
  }

  private List<Path> marked(String mark) {
    return folders().filter(folder -> Files.exists(folder.resolve(mark))).toList();
  }

  /** Whether the user has yet to restore or decline. */
  boolean isPending() {
    return !marked(UNANSWERED).isEmpty();
  }

  /** The daily backups stay where they are, and are left alone until the user has answered. */
  void take(DatabaseFile live, Path recent) throws IOException {
    Path aside =
        Files.createDirectory(
            sessions.resolve(PREFIX + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()))));
    Files.createFile(aside.resolve(UNANSWERED));
    FileUtils.deleteQuietly(sessions.resolve("index").toFile());
    for (Path file : List.of(recent, live.path())) {
      if (Files.exists(file)) {
        Files.move(file, aside.resolve(file.getFileName()));
      }
    }
    Seal.remove(live);
  }

  static boolean isDamagedFile(Path copy) {
    return copy.endsWith(DATABASE);
  }

  /** Newest first. Format 1 moved the daily backups here too, as declining does. */
  private static Stream<Path> filesIn(Path aside) {
    return Stream.concat(
        Stream.of(DATABASE, Backups.RECENT).map(aside::resolve).filter(Files::exists),
        Backups.in(aside.resolve(BACKUPS)).stream());
  }

  /** Every file that was set aside. */
  List<Path> files() {
    return folders().flatMap(SetAside::filesIn).toList();
  }

  /** The files that a restoration reads, newest first. */
  List<Path> sources() {
    return Stream.concat(
            marked(UNANSWERED).stream().flatMap(SetAside::filesIn), backups.daily().stream())
        .toList();
  }

  Optional<Damage> damage() {
    return marked(UNANSWERED).stream()
        .findFirst()
        .map(
            aside -> {
              List<Path> sources = sources();
              Optional<Instant> backup = newest(sources.stream().filter(f -> !isDamagedFile(f)));
              return new Damage(
                  aside,
                  !Files.exists(aside.resolve(DATABASE)),
                  backup.isPresent(),
                  backup.or(() -> newest(sources.stream())));
            });
  }

  private static Optional<Instant> newest(Stream<Path> files) {
    return files
        .map(file -> Instant.ofEpochMilli(file.toFile().lastModified()))
        .max(Comparator.naturalOrder());
  }

  /** Moves the backups to where rotation cannot reach them. */
  void decline() throws IOException {
    for (Path aside : marked(UNANSWERED).reversed()) {
      moveBackups(backups.folder, aside.resolve(BACKUPS));
      Files.delete(aside.resolve(UNANSWERED));
    }
  }

  void markRestored() throws IOException {
    for (Path aside : marked(UNANSWERED)) {
      moveBackups(aside.resolve(BACKUPS), backups.folder);
      Files.move(aside.resolve(UNANSWERED), aside.resolve(RESTORED));
    }
  }

  private static void moveBackups(Path from, Path to) throws IOException {
    for (Path copy : Backups.in(from)) {
      Path target = Files.createDirectories(to).resolve(copy.getFileName());
      if (!Files.exists(target)) {
        Files.move(copy, target);
      }
    }
  }

  /** They hold nothing readable that the database lacks. */
  void discardRestored() throws IOException {
    for (Path aside : marked(RESTORED)) {
      for (Path file : filesIn(aside).toList()) {
        Files.delete(file);
      }
      FileUtils.deleteDirectory(aside.toFile());
    }
  }
}
