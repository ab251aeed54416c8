package dev.consilium.attachments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import dev.consilium.support.Lease;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The record of which stored copies are held by processes and by saved drafts. */
record Holds(Home home) {
  private static final String FOLDER = "sessions/holds";
  private static final String LIST = "hashes";
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

  Path folder() {
    return home.root().resolve(FOLDER);
  }

  /** Held to write or remove a copy or a hold. Nothing else is waited for meanwhile. */
  Closeable turn() throws IOException {
    return FileLocks.acquire(home.folder(FOLDER).resolve("turn.lock"));
  }

  /** Held for the whole of a sweep, which also waits for the database. */
  Closeable sweeping() throws IOException {
    return FileLocks.acquire(home.folder(FOLDER).resolve("sweep.lock"));
  }

  void add(Lease holder, Collection<String> hashes) throws IOException {
    Files.write(
        holder.folder().resolve(LIST),
        hashes,
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  List<Path> ended() throws IOException {
    try (Closeable _ = turn()) {
      return Lease.ended(folder());
    }
  }

  /** What the saved drafts hold, and every holder but {@code ignored}. */
  Set<String> held(List<Path> ignored) throws IOException {
    List<Path> lists = new ArrayList<>(List.of(home.root().resolve("window.json")));
    Lease.all(home.root().resolve("drafts")).forEach(w -> lists.add(w.resolve("drafts.json")));
    Lease.all(folder()).stream()
        .filter(holder -> !ignored.contains(holder))
        .forEach(holder -> lists.add(holder.resolve(LIST)));
    Set<String> held = new HashSet<>();
    for (Path list : lists) {
      try {
        // Searched as text, so that a draft that cannot be parsed still keeps its attachments.
        HASH.matcher(Files.readString(list, ISO_8859_1))
            .results()
            .forEach(hash -> held.add(hash.group()));
      } catch (NoSuchFileException _) {
        // Then it holds nothing.
      }
    }
    return held;
  }
}
