package dev.consilium.store;

import dev.consilium.settings.Home;
import dev.consilium.support.FileLocks;
import dev.consilium.support.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** The store's folder, and the small files in it by which processes take turns and share news. */
record StoreFolder(Home home) {
  /** Where the store is, whether or not it exists yet. */
  Path place() {
    return home.root().resolve("sessions");
  }

  Path path() {
    try {
      return home.folder("sessions");
    } catch (InputException e) {
      throw new StoreException("" + e.getMessage(), e);
    }
  }

  /** Keeps the file closed, for work on the files themselves. No transaction can run meanwhile. */
  Closeable lock() throws IOException {
    return FileLocks.acquire(path().resolve("store.lock"));
  }

  /** Held throughout long work on the backups. It is taken before the store's lock. */
  Path copiesLock() {
    return path().resolve("copies.lock");
  }

  void announceChange() {
    try {
      Files.writeString(changeStamp(), Long.toString(ThreadLocalRandom.current().nextLong()));
    } catch (IOException _) {
      // Other windows then notice a little later.
    }
  }

  String version() {
    try {
      return Files.readString(changeStamp());
    } catch (IOException _) {
      return "";
    }
  }

  private Path changeStamp() {
    return place().resolve("changed");
  }
}
