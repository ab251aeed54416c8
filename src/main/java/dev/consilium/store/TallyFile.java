package dev.consilium.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the {@link Tally} in a small file of its own, so that no damage to the sessions, and no
 * restoring of them, resets a limit. While the file cannot be written, this process goes on from
 * what it last read, and saves its changes once it can.
 */
final class TallyFile {
  private static final Logger LOG = LoggerFactory.getLogger(TallyFile.class);

  /** Each call looks several times, and a busy day's file is slow to parse again. */
  private record Known(String text, Tally tally) {}

  private final Home home;
  private final Supplier<Tally> first;
  private final List<Consumer<Tally>> unsaved = new ArrayList<>();
  private @Nullable Known lastKnown;
  private boolean troubled;

  /** {@code first} gives the figures to start from where there is no file. */
  TallyFile(Home home, Supplier<Tally> first) {
    this.home = home;
    this.first = first;
  }

  <T> T read(long now, Function<Tally, T> question) {
    return update(now, (tally, _) -> question.apply(tally));
  }

  /** {@code work} sees the figures and hands any change to its second argument, in one turn. */
  synchronized <T> T update(long now, BiFunction<Tally, Consumer<Consumer<Tally>>, T> work) {
    // An interrupt would close the lock's channel, and a cancelled call must still be counted.
    boolean interrupted = Thread.interrupted();
    Closeable lock = lock();
    try {
      Tally tally = load();
      unsaved.forEach(change -> change.accept(tally));
      tally.forgetOld(now);
      T result =
          work.apply(
              tally,
              change -> {
                change.accept(tally);
                unsaved.add(change);
              });
      if (lock != null && !unsaved.isEmpty()) {
        save(tally);
      }
      return result;
    } finally {
      IOUtils.closeQuietly(lock);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Path file() {
    return home.root().resolve("spending/tally.json");
  }

  private @Nullable Closeable lock() {
    try {
      return FileLocks.acquire(home.folder("spending").resolve("tally.lock"));
    } catch (IOException | InputException e) {
      warn(e);
      return null;
    }
  }

  private Tally load() {
    try {
      String text = Files.readString(file());
      if (lastKnown == null || !lastKnown.text().equals(text)) {
        lastKnown = new Known(text, Json.MAPPER.readValue(text, Tally.class));
      }
    } catch (IOException _) {
      if (lastKnown == null) {
        Tally tally = first.get();
        lastKnown = new Known(Json.write(tally), tally);
      }
    }
    return lastKnown.tally().copy();
  }

  private void save(Tally tally) {
    try {
      String text = Json.write(tally);
      SafeFiles.replace(file(), text.getBytes(UTF_8));
      lastKnown = new Known(text, tally);
      unsaved.clear();
      troubled = false;
    } catch (IOException e) {
      warn(e);
    }
  }

  private void warn(Exception e) {
    if (!troubled) {
      LOG.warn("Spending is being counted in memory: {}", e.toString());
    }
    troubled = true;
  }
}
