package dev.consilium.attachments;

import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.support.Lease;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stored contents of attachments, named by their hash. A copy lives as long as a stored run, a
 * saved draft or a living process holds it. Each instance holds what it stored, until it lets go.
 */
public final class Blobs {
  private static final Logger LOG = LoggerFactory.getLogger(Blobs.class);
  private static final String FOLDER = "sessions/attachments";

  private final Home home;
  private final Holds holds;
  private final Supplier<Optional<Set<String>>> usedByRuns;
  private @Nullable Lease lease;

  /** With no word of the runs, it never sweeps. */
  public Blobs(Home home) {
    this(home, Optional::empty);
  }

  /** {@code usedByRuns} gives the hashes that stored runs use now, or nothing if that is unsure. */
  public Blobs(Home home, Supplier<Optional<Set<String>>> usedByRuns) {
    this.home = home;
    this.usedByRuns = usedByRuns;
    holds = new Holds(home);
  }

  /** Another holder of the same copies. */
  public Blobs another() {
    return new Blobs(home, usedByRuns);
  }

  private Path folder() {
    return home.folder(FOLDER);
  }

  Path file(String hash) {
    return folder().resolve(hash);
  }

  String put(byte[] content) throws IOException {
    String hash = DigestUtils.sha256Hex(content);
    hold(List.of(hash));
    try (Closeable _ = holds.turn()) {
      SafeFiles.replace(file(hash), content);
    }
    return hash;
  }

  /** Keeps copies that are stored already. */
  public synchronized void hold(Collection<String> hashes) throws IOException {
    if (hashes.isEmpty()) {
      return;
    }
    try (Closeable _ = holds.turn()) {
      if (lease == null) {
        lease = Lease.in(holds.folder());
      }
      holds.add(lease, hashes);
    }
  }

  public byte[] bytes(String hash) {
    try {
      return Files.readAllBytes(file(hash));
    } catch (IOException e) {
      throw new InputException(
          "An attachment's stored copy is missing from " + folder() + ": attach the file again.",
          e);
    }
  }

  /** Removes copies that no run uses any more. One that is held goes with its last holder. */
  public void delete(Collection<String> hashes) {
    if (hashes.isEmpty()) {
      return;
    }
    try (Closeable _ = holds.turn()) {
      Set<String> held = holds.held(Lease.ended(holds.folder()));
      hashes.stream()
          .filter(hash -> !held.contains(hash))
          .forEach(hash -> FileUtils.deleteQuietly(file(hash).toFile()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends this instance's hold. The copies stay until a sweep. */
  public synchronized void letGo() {
    if (lease != null) {
      lease.close();
      lease = null;
    }
  }

  /** Sweeps if a holder has let go or died, which it tells without opening the database. */
  public void sweepIfDue() {
    try {
      boolean due =
          Files.exists(holds.folder())
              ? !Lease.all(holds.folder()).isEmpty() && !holds.ended().isEmpty()
              // Copies from a version that recorded no holds.
              : Files.exists(home.root().resolve(FOLDER));
      if (due) {
        sweep(Set.of());
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("Unused attachments are left for a later sweep: {}", e.getMessage());
    }
  }

  /**
   * Removes every copy that nothing holds, other than {@code used}.
   *
   * <p>A hold counts unless it had ended before the runs were asked, and only a sweep forgets one.
   * So a run that is stored meanwhile keeps its copies, even if its process has gone by then.
   */
  public void sweep(Set<String> used) {
    try (Closeable _ = holds.sweeping()) {
      List<Path> ended = holds.ended();
      Optional<Set<String>> runs = usedByRuns.get();
      if (runs.isEmpty()) {
        return;
      }
      try (Closeable _ = holds.turn()) {
        Set<String> kept = holds.held(ended);
        kept.addAll(used);
        kept.addAll(runs.get());
        for (File file : FileUtils.listFiles(folder().toFile(), null, false)) {
          if (!kept.contains(file.getName())) {
            Files.deleteIfExists(file.toPath());
          }
        }
        ended.forEach(holder -> FileUtils.deleteQuietly(holder.toFile()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
