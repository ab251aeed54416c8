package dev.consilium.desktop.drafts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.Consilium;
import dev.consilium.Hold;
import dev.consilium.attachments.Attachment;
import dev.consilium.guard.Guard;
import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.Lease;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One window's drafts on disk. Each window writes only its own file, and takes over those of the
 * windows that have closed, so a draft always has one owner. For one thread at a time.
 */
final class DraftFiles {
  private static final Logger LOG = LoggerFactory.getLogger(DraftFiles.class);
  private static final String FILE = "drafts.json";

  private final Consilium consilium;
  private final Home home;
  private @Nullable Lease lease;
  private List<Attachment> attached = List.of();
  private Hold hold;

  DraftFiles(Consilium consilium) {
    this.consilium = consilium;
    home = consilium.setup().settings().home();
    hold = consilium.hold();
  }

  private Closeable turn() throws IOException {
    return FileLocks.acquire(home.folder("drafts").resolve("turn.lock"));
  }

  /** What closed windows left. Their files go only once this window's has all of it. */
  Saved takeOver() {
    // Earlier versions kept drafts beside the window's place.
    Path shared = home.root().resolve("window.json");
    Saved old = read(shared).orElse(Saved.NOTHING);
    Saved all = old;
    try (Closeable _ = turn()) {
      List<Path> taken = new ArrayList<>();
      for (Path folder : Lease.ended(home.folder("drafts"))) {
        Optional<Saved> left = read(folder.resolve(FILE));
        if (left.isPresent()) {
          all = all.and(left.get());
          taken.add(folder);
        }
      }
      attached = all.attachments();
      hold.keep(attached);
      write(all);
      taken.forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
      if (!old.equals(Saved.NOTHING)) {
        ObjectNode rest = Json.MAPPER.readValue(shared.toFile(), ObjectNode.class);
        SafeFiles.replace(shared, Json.write(rest.without("drafts")).getBytes(UTF_8));
      }
    } catch (IOException | InputException e) {
      LOG.warn("Drafts could not be taken over", e);
    }
    return all;
  }

  /** Empty if the file is there and cannot be read. */
  private static Optional<Saved> read(Path file) {
    try {
      return Optional.of(
          Files.exists(file) ? Json.MAPPER.readValue(file.toFile(), Saved.class) : Saved.NOTHING);
    } catch (IOException | RuntimeException e) {
      LOG.warn("{} could not be read: {}", file, e.getClass());
      return Optional.empty();
    }
  }

  /**
   * Holds the attachments too, in case the file cannot be written.
   *
   * @param outdated gains the hold that this replaces
   */
  boolean save(Saved saved, Collection<Hold> outdated) {
    if (!saved.attachments().equals(attached)) {
      outdated.add(hold);
      attached = saved.attachments();
      hold = consilium.hold().keep(attached);
    }
    try (Closeable _ = turn()) {
      write(saved);
      return true;
    } catch (IOException | InputException e) {
      LOG.warn("Drafts could not be saved", e);
      return false;
    }
  }

  private void write(Saved saved) throws IOException {
    if (lease == null) {
      lease = Lease.in(home.folder("drafts"));
    }
    Path file = lease.folder().resolve(FILE);
    if (saved.equals(Saved.NOTHING)) {
      // Most launches then have no file to parse.
      Files.deleteIfExists(file);
    } else {
      Saved safe = saved.masked(new Guard(consilium.setup().settings()));
      SafeFiles.replace(file, Json.write(safe).getBytes(UTF_8));
    }
  }

  /** Leaves the file to the next window that opens. */
  void close() {
    if (lease != null) {
      lease.close();
    }
  }
}
