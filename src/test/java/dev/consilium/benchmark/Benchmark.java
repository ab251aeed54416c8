package dev.consilium.benchmark;

import dev.consilium.desktop.WindowBenchmark;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Measures Consilium and prints tables; it asserts nothing. See {@code docs/performance.md}. */
public final class Benchmark {
  private Benchmark() {}

  /** Arguments name the parts to run; with none it runs them all. */
  public static void main(String[] arguments) throws Exception {
    java.util.logging.LogManager.getLogManager().reset();
    Path scratch = Files.createTempDirectory("consilium-benchmark");
    try {
      for (String part :
          arguments.length > 0
              ? arguments
              : new String[] {
                "features", "repository", "session", "store", "window", "schedule", "billing"
              }) {
        System.out.println("\n| " + part + " | |\n|---|---|");
        Path folder = Files.createDirectories(scratch.resolve(part));
        switch (part) {
          case "features" -> FeatureBenchmark.run(folder);
          case "repository" -> RepositoryBenchmark.run(folder);
          case "session" -> SessionBenchmark.run(folder);
          case "store" -> StoreBenchmark.run(folder);
          case "window" -> WindowBenchmark.run(folder);
          case "schedule" -> ScheduleBenchmark.time(folder);
          case "billing" -> ScheduleBenchmark.billing(folder);
          default ->
              throw new IllegalArgumentException(
                  "The parts are features, repository, session, store, window, schedule and billing");
        }
      }
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
    System.exit(0);
  }
}
