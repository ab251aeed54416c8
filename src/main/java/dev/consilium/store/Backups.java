package dev.consilium.store;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Copies of the database, one for each of the last days on which it was used. A large one is copied
 * about once a day, and the turns that change in between go into a small database of their own. No
 * file here is replaced before its successor has been read back. Changed under the store's lock.
 */
final class Backups {
  private static final int DAYS_KEPT = 5;
  private static final String PREFIX = "consilium-";
  static final String RECENT = "recent" + DatabaseFile.SUFFIX;

  /** In rising order of what they ask for. */
  enum Occasion {
    NONE,
    /** Models are about to think, which is the time for a copy that takes a while. */
    STARTED,
    CHANGED,
    RESTORED
  }

  /** What a backup has left to do. */
  enum Outcome {
    DONE,
    /** The day's whole copy, which can wait for a later consultation. */
    COPY_DUE,
    /** A whole copy, without which the latest changes have no backup, or too slow a one. */
    COPY_OWED,
    DAMAGE_FOUND
  }

  private final Path sessions;
  final Path folder;

  Backups(Path sessions) {
    this.sessions = sessions;
    folder = sessions.resolve("backups");
  }

  /** The daily copies in a folder, newest first. */
  static List<Path> in(Path folder) {
    return children(folder)
        .filter(file -> file.getFileName().toString().matches(PREFIX + "[-\\d]{10}.*\\.mv\\.db"))
        .toList();
  }

  /** Last name first, and none if there is no such folder. */
  static Stream<Path> children(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
        .map(File::toPath)
        .sorted(Comparator.reverseOrder());
  }

  List<Path> daily() {
    return in(folder);
  }

  Path recent() {
    return folder.resolve(RECENT);
  }

  Path today() {
    return today("");
  }

  private Path today(String qualifier) {
    return folder.resolve(
        PREFIX + LocalDate.now(ZoneId.systemDefault()) + qualifier + DatabaseFile.SUFFIX);
  }

  /** How many events the newest copy holds, if it can be read. */
  long newestEvents(ScratchFiles scratch) throws IOException {
    if (daily().isEmpty()) {
      return 0;
    }
    DatabaseFile newest = scratch.copyOf(daily().getFirst());
    try {
      return Damaged.ifUnreadable(() -> newest.read(Census::of)).events();
    } catch (Damaged _) {
      return 0;
    }
  }

  /** {@code copy} has been read back. It stays in its old format, and goes with its day. */
  void keepBeforeMigration(DatabaseFile copy, int format) throws IOException {
    Files.createDirectories(folder);
    copy.replace(today("-format-" + format));
  }

  /**
   * Does what takes only a moment, except after a restoration. Throws {@link Damaged} if a copy of
   * {@code live} cannot be read back.
   *
   * @param spareDaily whether the daily copies hold sessions that have yet to be restored
   */
  Outcome refresh(DatabaseFile live, Census census, Occasion occasion, boolean spareDaily)
      throws IOException {
    if (occasion == Occasion.STARTED) {
      return spareDaily || live.isSmall() || !isCopyDue() ? Outcome.DONE : Outcome.COPY_DUE;
    }
    Files.createDirectories(folder);
    try (ScratchFiles scratch = ScratchFiles.underStoreLock(sessions)) {
      if (spareDaily) {
        if (!addedToRecent(live, scratch, true)) {
          addChanges(live, scratch.empty(Formats.CURRENT), true);
        }
      } else if (occasion == Occasion.RESTORED || live.isSmall()) {
        DatabaseFile copy = scratch.copyOf(live.path());
        ReadBack.whole(copy).requireNothingLostSince(census);
        keepWhole(copy, live, scratch);
      } else if (daily().isEmpty()
          || !addedToRecent(live, scratch, false)
          || !new DatabaseFile(recent()).isSmall()) {
        return Outcome.COPY_OWED;
      }
      return Outcome.DONE;
    }
  }

  private boolean addedToRecent(DatabaseFile live, ScratchFiles scratch, boolean mayCopyAll)
      throws IOException {
    if (!Files.exists(recent())) {
      return false;
    }
    try {
      addChanges(live, scratch.copyOf(recent()), mayCopyAll);
      return true;
    } catch (Damaged _) {
      // It may be either file. What follows reads only the live one.
      return false;
    }
  }

  boolean isCopyDue() {
    return !Files.exists(today()) || !Files.exists(recent());
  }

  /** Makes {@code copy}, which has been read back, today's. {@code live} may since have gone on. */
  void keepWhole(DatabaseFile copy, DatabaseFile live, ScratchFiles scratch) throws IOException {
    Files.createDirectories(folder);
    DatabaseFile recent = live.isSmall() ? null : recentSince(copy, scratch);
    copy.replace(today());
    if (recent == null) {
      Files.deleteIfExists(recent());
    } else {
      addChanges(live, recent, false);
    }
    List<String> days = daily().stream().map(Backups::day).distinct().limit(DAYS_KEPT).toList();
    for (Path old : daily()) {
      // Today's is kept even if a wrong clock once left copies from the future.
      if (!days.contains(day(old)) && !day(old).equals(day(today()))) {
        Files.delete(old);
      }
    }
  }

  /** A backup of recent changes that starts where {@code whole} ends, and holds nothing yet. */
  private static DatabaseFile recentSince(DatabaseFile whole, ScratchFiles scratch)
      throws IOException {
    DatabaseFile recent = scratch.empty(Formats.CURRENT);
    try (Handle from = whole.openToRead();
        Handle into = recent.open()) {
      new RecentChanges(from, into).markAsSeen();
    }
    return recent;
  }

  private static String day(Path copy) {
    return copy.getFileName().toString().substring(PREFIX.length(), PREFIX.length() + 10);
  }

  /** The revision of {@code recent} is the live database's at the last backup. */
  private void addChanges(DatabaseFile live, DatabaseFile recent, boolean mayCopyAll)
      throws IOException {
    var _ =
        Damaged.ifUnreadable(
            () -> {
              try (Handle from = live.openToRead();
                  Handle into = recent.open()) {
                Damaged.unless(Formats.of(into) == Formats.CURRENT, "it is in an old format");
                long since = Census.number(into, Census.REVISION);
                Damaged.unless(since > 0 || mayCopyAll, "it has lost its place");
                into.useTransaction(
                    _ -> new RecentChanges(from, into).copy(new Tombstones(sessions)));
              }
              return ReadBack.whole(recent);
            });
    recent.replace(recent());
  }
}
