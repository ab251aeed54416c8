package dev.consilium.run;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/** A database that could not be read, where it was put, and when its newest backup was made. */
public record Damage(Path setAside, Optional<Instant> backup) {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("d MMMM 'at' HH:mm", Locale.ENGLISH);

  public String describe() {
    return "The session database was damaged. It has been set aside in "
        + setAside
        + ", and a new one started. "
        + backup
            .map(
                made ->
                    "There is a backup from "
                        + WHEN.format(made.atZone(ZoneId.systemDefault()))
                        + ".")
            .orElse("There is no backup.");
  }
}
