package dev.consilium.store;

import dev.consilium.support.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.lang3.Strings;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.mvstore.MVStoreTool;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** One H2 file: the database in use, a copy of it, or a draft of either. */
record DatabaseFile(Path path) {
  static final String SUFFIX = ".mv.db";

  /** Up to this size a file is read or copied whole without anyone noticing the wait. */
  static final long SMALL = 8 << 20;

  DatabaseFile {
    if (path.toString().contains(";")) {
      throw new InputException(
          "The database cannot live under a path with a semicolon: set CONSULT_HOME to another folder.");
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

  Jdbi writable() {
    return Jdbi.create(source(";IFEXISTS=TRUE"));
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

  boolean exists() {
    return Files.exists(path);
  }

  boolean isSmall() throws IOException {
    return Files.size(path) <= SMALL;
  }

  /** Rewrites the file with nothing but its rows: until then, deleted ones linger in it. */
  void compact() {
    MVStoreTool.compact(path.toString(), false);
  }

  /** In one step, and only once this file is on the disk itself. */
  void replace(Path target) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
