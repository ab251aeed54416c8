package dev.consilium.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.settings.Setting;
import dev.consilium.support.InputException;
import dev.consilium.support.SafeFiles;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.mvstore.MVStoreTool;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** One H2 file: the database in use, a copy of it, or a draft of either. */
record DatabaseFile(Path path) {
  static final String SUFFIX = ".mv.db";

  /** Up to this size a file is read or copied whole without anyone noticing the wait. */
  static final long SMALL = 8 << 20;

  private static final int BRIEFLY_MILLIS = 100;
  private static final int BLOCK = 1 << 17;

  /** A killed process lets go of the store's lock a moment before it lets go of this file. */
  private static final RetryPolicy<Connection> WHILE_STILL_LOCKED =
      RetryPolicy.<Connection>builder()
          .handleIf(
              failure ->
                  failure instanceof SQLException sql
                      && sql.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1)
          .withDelay(Duration.ofMillis(20))
          .withMaxRetries(150)
          .build();

  DatabaseFile {
    if (path.toString().contains(";")) {
      throw new InputException(
          "The database cannot live under a path with a semicolon: set "
              + Setting.HOME
              + " to another folder.");
    }
  }

  DataSource source(String options) {
    JdbcDataSource source = new JdbcDataSource();
    // Without WRITE_DELAY=0 a commit does not survive kill -9.
    source.setURL(
        "jdbc:h2:retry:"
            + Strings.CS.removeEnd(path.toString(), SUFFIX)
            + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0"
            + options);
    return source;
  }

  /** H2 would compact the file at every close, and so hold up each step of a run. */
  Jdbi writable() {
    return writable(0);
  }

  private Jdbi writable(int compactMillis) {
    DataSource source =
        source(";IFEXISTS=TRUE;AUTO_COMPACT_FILL_RATE=60;MAX_COMPACT_TIME=" + compactMillis);
    return Jdbi.create(() -> connect(source));
  }

  /** Gives back some of the room that earlier versions of its pages take, once that is over 40%. */
  void compactBriefly() {
    writable(BRIEFLY_MILLIS).open().close();
  }

  private static Connection connect(DataSource source) throws SQLException {
    try {
      return Failsafe.with(WHILE_STILL_LOCKED).get(() -> source.getConnection());
    } catch (FailsafeException e) {
      throw new SQLException(e.getCause());
    }
  }

  Handle open() {
    return writable().open();
  }

  /** Opening a file for writing changes it, even if nothing is written. */
  Handle openToRead() {
    return Jdbi.open(source(";IFEXISTS=TRUE;ACCESS_MODE_DATA=r"));
  }

  <T> T read(Function<Handle, T> query) {
    try (Handle handle = openToRead()) {
      return query.apply(handle);
    }
  }

  /** Lets another thread end whichever query the handle is running. */
  static Runnable canceller(Handle handle) {
    try {
      return handle.getConnection().unwrap(JdbcConnection.class).getSession()::cancel;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  boolean exists() {
    return Files.exists(path);
  }

  boolean isSmall() throws IOException {
    return Files.size(path) <= SMALL;
  }

  /** Whether any of these ASCII texts stands anywhere in its bytes, in a dead page too. */
  boolean holdsAny(List<String> texts) throws IOException {
    int overlap = texts.stream().mapToInt(String::length).max().orElse(0);
    try (InputStream in = Files.newInputStream(path)) {
      String block = "";
      for (byte[] next = in.readNBytes(BLOCK); next.length > 0; next = in.readNBytes(BLOCK)) {
        block = StringUtils.right(block, overlap) + new String(next, ISO_8859_1);
        if (texts.stream().anyMatch(block::contains)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Rewrites the file with nothing but its rows: until then, deleted ones linger in it. */
  void compact() {
    MVStoreTool.compact(path.toString(), false);
  }

  /** Waits until it is on the disk itself, which is slow for a large one the first time. */
  void force() throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  /** In one step, and only once this file is on the disk itself. */
  void replace(Path target) throws IOException {
    force();
    SafeFiles.rename(path, target);
  }
}
