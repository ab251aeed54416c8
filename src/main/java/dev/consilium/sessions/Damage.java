package dev.consilium.sessions;

import dev.consilium.support.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A database that could not be read, or had gone.
 *
 * @param setAside the folder that holds what is left of it
 * @param backup when the newest backup was made or, with none, when the damaged file was last
 *     written; empty if there is nothing to restore from
 */
public record Damage(Path setAside, boolean missing, boolean hasBackup, Optional<Instant> backup) {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("d MMMM 'at' HH:mm", Locale.ENGLISH);

  /**
   * What a restoration brought back.
   *
   * @param incomplete the runs and rooms of which no copy had all
   */
  public record Restored(int sessions, List<String> incomplete) {
    public String describe() {
      return "Restored "
          + Words.count(sessions, "session")
          + "."
          + (incomplete.isEmpty()
              ? ""
              : " Some or all of these could not be read: "
                  + Words.excerpt(String.join(", ", incomplete), 400)
                  + ".");
    }
  }

  public String describe() {
    String what =
        missing
            ? "The session database was missing, and a new one has been started. "
            : "The session database was damaged. It has been set aside in "
                + setAside
                + ", and a new one started. ";
    return what
        + backup
            .map(
                made ->
                    hasBackup
                        ? "There is a backup from "
                            + WHEN.format(made.atZone(ZoneId.systemDefault()))
                            + "."
                        : "There is no backup, but whatever can still be read can be restored.")
            .orElse("There is no backup.");
  }
}
