package dev.consilium.models.http;

import dev.consilium.settings.Home;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps each model's {@link Manners} in the home, so that a server refuses a thing only once. */
final class Memory {
  private final Home home;
  private @Nullable Map<String, Manners> known;

  Memory(Home home) {
    this.home = home;
  }

  /** Another address may be another server. */
  static String key(Endpoint endpoint, String model) {
    return endpoint.connection().id() + "@" + endpoint.host() + "/" + model;
  }

  synchronized Manners of(String key) {
    return known().getOrDefault(key, Manners.NONE).current();
  }

  synchronized void learn(String key, Lesson lesson) {
    if (!of(key).knows(lesson)) {
      change(key, of(key).with(lesson));
    }
  }

  synchronized void forget(String key) {
    if (!of(key).equals(Manners.NONE)) {
      change(key, Manners.NONE);
    }
  }

  /** Picks up what other processes have learned or forgotten. */
  synchronized void reload() {
    known().putAll(read());
  }

  private Map<String, Manners> known() {
    if (known == null) {
      known = new HashMap<>(read());
    }
    return known;
  }

  /** Of two processes that write at once, one is refused once more, which costs nothing. */
  private void change(String key, Manners manners) {
    known().put(key, manners);
    Map<String, Manners> all = new TreeMap<>(read());
    all.put(key, manners);
    try {
      home.folder("");
      SafeFiles.replace(
          file(), Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(all));
    } catch (IOException | InputException _) {
      // This process has learned it all the same.
    }
  }

  private Path file() {
    return home.root().resolve("servers.json");
  }

  private Map<String, Manners> read() {
    try {
      return Files.exists(file())
          ? Json.MAPPER.readerForMapOf(Manners.class).readValue(file().toFile())
          : Map.of();
    } catch (IOException _) {
      return Map.of();
    }
  }
}
