package dev.consilium.store;

import dev.consilium.support.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** One H2 file. It only ever exists whole: it is created and migrated beside itself, then moved. */
final class DatabaseFile {
  static final String SUFFIX = ".mv.db";

  /** The number of the last file in {@code migrations}. */
  private static final int VERSION = 1;

  private static final Set<Integer> DAMAGE =
      Set.of(
          DataUtils.ERROR_FILE_CORRUPT,
          DataUtils.ERROR_CHUNK_NOT_FOUND,
          DataUtils.ERROR_BLOCK_NOT_FOUND,
          DataUtils.ERROR_TRANSACTION_CORRUPT);

  /** The file opens, but is not one of ours. */
  private static final class NotOurs extends RuntimeException {}

  private final Path file;
  private final Jdbi jdbi;

  DatabaseFile(Path file) {
    if (file.toString().contains(";")) {
      throw new InputException(
          "The database cannot live under a path with a semicolon: set CONSULT_HOME to another folder.");
    }
    this.file = file;
    jdbi = Jdbi.create(source(file, ";IFEXISTS=TRUE"));
  }

  private static JdbcDataSource source(Path file, String options) {
    JdbcDataSource source = new JdbcDataSource();
    // Without WRITE_DELAY=0 a commit does not survive kill -9.
    source.setURL(
        "jdbc:h2:retry:"
            + Strings.CS.removeEnd(file.toString(), SUFFIX)
            + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0"
            + options);
    return source;
  }

  Path path() {
    return file;
  }

  Handle open() {
    return jdbi.open();
  }

  /** Creates or migrates the file as needed, and refuses one from a newer version untouched. */
  void prepare() throws IOException {
    int found = Files.exists(file) ? version() : 0;
    if (found > VERSION) {
      throw newer();
    }
    if (found < VERSION) {
      Path draft = file.resolveSibling("migrating" + SUFFIX);
      Files.deleteIfExists(draft);
      if (found > 0) {
        Files.copy(file, draft);
      }
      migrate(draft);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static void migrate(Path draft) {
    JdbcDataSource source = source(draft, "");
    // Held open, so that Flyway's own connections do not each reopen the file.
    try (Handle _ = Jdbi.create(source).open()) {
      Flyway.configure()
          .dataSource(source)
          .locations("classpath:dev/consilium/store/migrations")
          .loggers("slf4j")
          .load()
          .migrate();
    }
  }

  private int version() throws IOException {
    if (Files.size(file) == 0 || isBlank()) {
      throw new NotOurs();
    }
    try {
      // Opening a file for writing changes it, even if nothing is written.
      return version(source(file, ";ACCESS_MODE_DATA=r"));
    } catch (SQLException readOnly) {

      if (isDamage(readOnly)) {
        throw new IllegalStateException(readOnly);
      }
      return versionAfterRecovery();
    }
  }

  /** H2 takes a file with no readable chunk for a new database, and would write over it. */
  private boolean isBlank() {
    try (org.h2.mvstore.MVStore store =
        new org.h2.mvstore.MVStore.Builder().fileName(file.toString()).readOnly().open()) {
      return store.getMapNames().isEmpty();
    } catch (MVStoreException e) {
      throw e.getErrorCode() == DataUtils.ERROR_UNSUPPORTED_FORMAT ? newer() : e;
    }
  }

  /** A transaction that a crash left open can be rolled back only with write access. */
  private int versionAfterRecovery() {
    try {
      return version(source(file, ""));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static int version(JdbcDataSource source) throws SQLException {
    try (var connection = source.getConnection();
        var statement = connection.createStatement();
        var row =
            statement.executeQuery(
                "select max(cast(\"version\" as int)) from \"flyway_schema_history\"")) {
      return row.next() ? row.getInt(1) : 0;
    } catch (java.sql.SQLSyntaxErrorException _) {
      throw new NotOurs();
    }
  }

  private static InputException newer() {
    return new InputException(
        "The stored sessions were written by a newer Consilium, and were left untouched: upgrade, or set CONSULT_HOME to another folder.");
  }

  /** As opposed to a full disk or a missing permission, which leave the file sound. */
  static boolean isDamage(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof NotOurs
                    || cause instanceof EOFException
                    || (cause instanceof MVStoreException store
                        && DAMAGE.contains(store.getErrorCode()))
                    || (cause instanceof SQLException sql
                        && sql.getErrorCode() == ErrorCode.FILE_CORRUPTED_1));
  }
}
