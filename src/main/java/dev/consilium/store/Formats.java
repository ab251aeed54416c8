package dev.consilium.store;

import dev.consilium.sessions.Gist;
import dev.consilium.settings.Setting;
import dev.consilium.store.format1.Format1Events;
import dev.consilium.support.InputException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The formats that the database has had, and the way from each to the next. */
final class Formats {
  /** The number of the last file in {@code migrations}. */
  static final int CURRENT = 2;

  /**
   * What SQL cannot do, by the format whose script it follows. A step also runs on backups and on
   * what is saved from a damaged file, where an entry may lack some events. Checksums follow its
   * updates by themselves.
   */
  private static final Map<Integer, Consumer<Handle>> JAVA_STEPS =
      Map.of(2, Formats::storeDecisions);

  private Formats() {}

  /** Refuses a format that is newer than this program. */
  static int of(Handle handle) {
    int format =
        handle
            .select("select max(cast(\"version\" as int)) from \"flyway_schema_history\"")
            .mapTo(Integer.class)
            .findOne()
            .orElseThrow(() -> new Damaged("it names no format"));
    if (format > CURRENT) {
      throw newer();
    }
    return format;
  }

  static InputException newer() {
    return new InputException(
        "The stored sessions were written by a newer Consilium, and were left untouched: upgrade, or set "
            + Setting.HOME
            + " to another folder.");
  }

  /** Creates {@code draft} or brings it forward. A failure leaves it half done. */
  static void migrate(DatabaseFile draft, int format) {
    migrate(draft, format, JAVA_STEPS);
  }

  static void migrate(DatabaseFile draft, int format, Map<Integer, Consumer<Handle>> steps) {
    boolean isNew = !draft.exists();
    DataSource source = draft.source("");
    // Held open, so that Flyway's own connections do not each reopen the file.
    try (Handle handle = Jdbi.open(source)) {
      // A new file has no rows for a step to change, so it goes all the way at once.
      for (int next = isNew ? format : of(handle) + 1; next <= format; next++) {
        Flyway.configure()
            .dataSource(source)
            .locations("classpath:dev/consilium/store/migrations")
            .target(Integer.toString(next))
            .loggers("slf4j")
            .load()
            .migrate();
        if (!isNew && steps.containsKey(next)) {
          steps.get(next).accept(handle);
        }
      }
    }
  }

  private static void storeDecisions(Handle handle) {
    // What is saved from a damaged file may hold events whose entry was lost.
    handle.execute("set referential_integrity false");
    handle
        .select("select entry_id from event group by entry_id order by max(seq)")
        .mapTo(String.class)
        .list()
        .forEach(
            id ->
                handle.useTransaction(
                    _ ->
                        replaceEvents(
                            handle, id, Format1Events.upgraded(id, EventRows.events(handle, id)))));
    handle.execute("set referential_integrity true");
  }

  private static void replaceEvents(Handle handle, String id, List<String> events) {
    handle.execute("delete from event where entry_id = ?", id);
    EventRows.insertEvents(handle, id, 0, events);
    handle.execute(
        "update entry set gist = ?, last_event = (select max(seq) from event) where id = ?",
        Rows.stored(gist(EntryKind.of(id), events)),
        id);
  }

  private static <E, S> Gist gist(EntryKind<E, S> kind, List<String> events) {
    try {
      return kind.standing().apply(kind.fold().apply(kind.parse(events))).gist();
    } catch (RuntimeException _) {
      // The store finds that damage when it reads them.
      return Gist.NONE;
    }
  }
}
