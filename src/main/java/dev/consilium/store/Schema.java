package dev.consilium.store;

import dev.consilium.support.InputException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;

/** Brings a database up to this version's tables, and refuses one from a newer version. */
final class Schema {
  /** The number of the last file in {@code migrations}. */
  static final int VERSION = 1;

  private Schema() {}

  static void ensure(Handle handle, DataSource source) {
    int found = version(handle);
    if (found > VERSION) {
      throw new InputException(
          "The stored sessions were written by a newer Consilium: upgrade, or set CONSULT_HOME to another folder.");
    }
    // Flyway is slow to start, so it runs only when there is something to migrate.
    if (found < VERSION) {
      Flyway flyway =
          Flyway.configure()
              .dataSource(source)
              .locations("classpath:dev/consilium/store/migrations")
              .loggers("slf4j")
              .load();
      flyway.migrate();
    }
  }

  private static int version(Handle handle) {
    boolean hasHistory =
        handle
            .select(
                "select 1 from information_schema.tables where table_name = 'flyway_schema_history'")
            .mapTo(int.class)
            .findOne()
            .isPresent();
    return hasHistory
        ? handle
            .select(
                "select coalesce(max(cast(\"version\" as int)), 0) from \"flyway_schema_history\" where \"success\"")
            .mapTo(int.class)
            .one()
        : 0;
  }
}
