package dev.consilium.store;

import static java.util.Objects.requireNonNull;

import dev.consilium.run.Damage;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings a backup's sessions into the database, beside whatever has been stored since. */
public final class Restoration {
  private static final Logger LOG = LoggerFactory.getLogger(Restoration.class);

  private final Database database;

  public Restoration(Database database) {
    this.database = database;
  }

  /** It does not open the database. */
  public Optional<Damage> damage() {
    return database.backups().damage();
  }

  public void decline(Damage damage) {
    Backups.answered(damage);
  }

  /** Restores the newest backup that can be read whole, and returns how many sessions it had. */
  public int restore(Damage damage) {
    for (Path backup : Backups.in(damage.setAside().resolve("backups"))) {
      try {
        int sessions = database.transaction(into -> copy(backup, into));
        Backups.answered(damage);
        // They would otherwise keep a session that is deleted later.
        FileUtils.deleteQuietly(damage.setAside().resolve("backups").toFile());
        database.backUpSoon();
        database.write(_ -> {});
        return sessions;
      } catch (InputException e) {
        LOG.warn("{} could not be restored", backup, e);
      }
    }
    throw new InputException(
        "No backup in "
            + damage.setAside()
            + " could be read: keep that folder, since H2's Recover tool may get more from it.");
  }

  private int copy(Path backup, Handle into) {
    Path work = database.folder().resolve("restoring" + DatabaseFile.SUFFIX);
    try {
      DatabaseFile source =
          new DatabaseFile(Files.copy(backup, work, StandardCopyOption.REPLACE_EXISTING));
      source.prepare();
      try (Handle from = source.open()) {
        List<Map<String, Object>> sessions =
            from.select("select * from session where deleted_at is null").mapToMap().list();
        sessions.forEach(session -> copySession(session, from, into));
        return sessions.size();
      }
    } catch (IOException | RuntimeException e) {
      // Not passed on as damage, which would set the sound database aside too.
      throw new InputException(
          "The backup could not be read: " + ExceptionUtils.getRootCauseMessage(e));
    } finally {
      FileUtils.deleteQuietly(work.toFile());
    }
  }

  private static void copySession(Map<String, Object> session, Handle from, Handle into) {
    if (into.select("select 1 from session where id = ?", session.get("id"))
        .mapTo(int.class)
        .findOne()
        .isPresent()) {
      return;
    }
    into.createUpdate(
            "insert into session (id, title, pinned, name_key) values (:id, :title, :pinned, "
                + "case when exists (select 1 from session where name_key = :name_key) then null else :name_key end)")
        .bindMap(session)
        .execute();
    for (Map<String, Object> entry :
        from.select("select * from entry where session_id = ?", session.get("id"))
            .mapToMap()
            .list()) {
      String id = (String) requireNonNull(entry.get("id"));
      into.createUpdate(
              "insert into entry values (:id, :session_id, :origin, :title, :status, :headline, :started_at, 0)")
          .bindMap(entry)
          .execute();
      Rows.events(from, id)
          .forEach(
              body -> into.execute("insert into event (entry_id, body) values (?, ?)", id, body));
      into.execute("update entry set last_event = (select max(seq) from event) where id = ?", id);
      Rows.refer(
          into,
          id,
          from.select("select target from reference where entry_id = ?", id)
              .mapTo(String.class)
              .list());
    }
  }
}
