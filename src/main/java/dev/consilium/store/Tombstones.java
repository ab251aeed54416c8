package dev.consilium.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Handle;

/**
 * A file for each session that has been deleted and may still be in some copy. They are outside the
 * database, so that neither damage nor a crash can make a deletion be forgotten.
 */
final class Tombstones {
  private final Path folder;

  Tombstones(Path sessions) {
    folder = sessions.resolve("deleted");
  }

  /** Notes the session, with the ids of its entries and its attachments' hashes in this file. */
  synchronized void add(Handle handle, String session) {
    Set<String> traces = traces(session);
    boolean grown = traces.addAll(Rows.entryIds(handle, session));
    grown |=
        traces.addAll(
            handle
                .select(
                    "select target from reference where length(target) = 64 and entry_id in (select id from entry where session_id = ?)",
                    session)
                .mapTo(String.class)
                .list());
    try {
      if (grown || !has(session)) {
        SafeFiles.replace(
            Files.createDirectories(folder).resolve(session),
            String.join("\n", traces).getBytes(ISO_8859_1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Set<String> traces(String session) {
    try {
      return new TreeSet<>(
          has(session) ? Files.readAllLines(folder.resolve(session), ISO_8859_1) : List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> entries(String session) {
    return traces(session).stream().filter(trace -> trace.length() != 64).toList();
  }

  List<String> attachments(String session) {
    return traces(session).stream().filter(trace -> trace.matches("[0-9a-f]{64}")).toList();
  }

  boolean has(String session) {
    return Files.exists(folder.resolve(session));
  }

  boolean hasEntry(String id) {
    return before(Instant.MAX).stream().anyMatch(session -> traces(session).contains(id));
  }

  List<String> before(Instant time) {
    return Backups.children(folder)
        .filter(file -> !Instant.ofEpochMilli(file.toFile().lastModified()).isAfter(time))
        .map(file -> file.getFileName().toString())
        .filter(name -> !name.startsWith("."))
        .toList();
  }

  void remove(String session) {
    FileUtils.deleteQuietly(folder.resolve(session).toFile());
  }
}
