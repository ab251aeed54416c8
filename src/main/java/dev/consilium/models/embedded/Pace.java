package dev.consilium.models.embedded;

import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** How fast a model reads and writes on this computer, in tokens a second. */
record Pace(double reading, double writing) {
  /** Tokens a second for each core and gigabyte of weights, measured on a two-core server. */
  private static final double READING_RATE = 25;

  private static final double WRITING_RATE = 7;

  /** Writing is bound by memory, which more cores than this do not help. */
  private static final int USEFUL_CORES = 4;

  /** The pace of the model's last call here, or else a guess from its size. */
  static Pace of(Path record, long modelBytes) {
    try {
      return Json.MAPPER.readValue(record.toFile(), Pace.class);
    } catch (IOException _) {
      double share =
          Math.min(USEFUL_CORES, Runtime.getRuntime().availableProcessors()) / (modelBytes / 1e9);
      return new Pace(READING_RATE * share, WRITING_RATE * share);
    }
  }

  void save(Path record) {
    try {
      Files.writeString(record, Json.write(this));
    } catch (IOException _) {
      // The next estimate will be a guess.
    }
  }

  Duration time(Usage usage) {
    return Duration.ofSeconds(
        (long) ((usage.input() - usage.cacheRead()) / reading + usage.output() / writing));
  }
}
