package dev.consilium.benchmark;

import dev.consilium.models.Tokens;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The command on repositories of three sizes. {@code -Dsources=DIR} takes their files from a real
 * tree.
 */
final class RepositoryBenchmark {
  private static final String QUESTION =
      System.getProperty(
          "question",
          "We want to raise the retransmission timeout of idle connections. Is that safe for the keepalive timer?");

  private RepositoryBenchmark() {}

  private record Measured(
      double firstRequest, double search, double whole, double tokens, double megabytes) {}

  static void run(Path folder) throws Exception {
    for (int files : new int[] {500, 5_000, 50_000}) {
      Checkout checkout = Checkout.at(folder.resolve("of" + files));
      List<Path> made = fill(checkout, files);
      String size =
          "%,d files, %,d MB"
              .formatted(
                  files, made.stream().mapToLong(file -> file.toFile().length()).sum() >> 20);
      checkout.commit().git("checkout", "-q", "-b", "work");
      for (Path file : made.subList(files / 2, files / 2 + 5)) {
        Files.writeString(file, "int retry_timeout_ms = 500;\n", StandardOpenOption.APPEND);
      }
      checkout.commit();
      Files.writeString(made.get(files / 3), "int idle_limit = 3;\n", StandardOpenOption.APPEND);
      try (FakeProvider provider = new FakeProvider()) {
        Map<String, String> environment =
            Bench.unlimited(provider.environment(folder.resolve("home" + files), "anthropic"));
        Bench.run(environment, "-p", "Warm");
        for (List<String> change :
            List.of(List.<String>of(), List.of("--diff", "main...work"), List.of("--diff"))) {
          String name = size + (change.isEmpty() ? "" : ", " + String.join(" ", change));
          String[] arguments =
              Stream.concat(
                      Stream.of("-p", QUESTION, "--repo", checkout.toString()), change.stream())
                  .toArray(String[]::new);
          report(name + ", first", List.of(measure(provider, environment, arguments)));
          // A first run that ends soon can leave some of the index for the next.
          report(
              name + ", next 5",
              List.of(
                  measure(provider, environment, arguments),
                  measure(provider, environment, arguments),
                  measure(provider, environment, arguments),
                  measure(provider, environment, arguments),
                  measure(provider, environment, arguments)));
        }
      }
      FileUtils.deleteDirectory(checkout.root().toFile());
    }
  }

  private static void report(String name, List<Measured> runs) {
    Bench.row(
        name,
        "first request %.0f ms, of %.0f tokens; search %.0f ms; whole run %.0f ms; peak %.0f MB",
        Bench.median(runs.stream().map(Measured::firstRequest).toList()),
        Bench.median(runs.stream().map(Measured::tokens).toList()),
        Bench.median(runs.stream().map(Measured::search).toList()),
        Bench.median(runs.stream().map(Measured::whole).toList()),
        runs.stream().mapToDouble(Measured::megabytes).max().orElseThrow());
  }

  /** Each seat searches once, at once, which a real model would take seconds to ask for. */
  private static Measured measure(
      FakeProvider provider, Map<String, String> environment, String[] arguments) throws Exception {
    AtomicLong first = new AtomicLong();
    AtomicLong second = new AtomicLong();
    provider.forgetRequests();
    provider.on(
        "research",
        asked -> {
          boolean opening = !asked.task().contains("<lookup>");
          (opening ? first : second).compareAndSet(0, System.nanoTime());
          return opening ? Replies.requesting("search timeout", "list .") : Replies.requesting();
        });
    long began = System.nanoTime();
    Process command =
        Bench.command(environment, arguments)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectInput(ProcessBuilder.Redirect.DISCARD.file())
            .start();
    double peak = 0;
    while (!command.waitFor(100, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakMegabytes(command));
    }
    if (command.exitValue() != 0) {
      throw new IllegalStateException(List.of(arguments) + " exited with " + command.exitValue());
    }
    return new Measured(
        (first.get() - began) / 1e6,
        (second.get() - first.get()) / 1e6,
        (System.nanoTime() - began) / 1e6,
        Tokens.estimate(provider.asked("research").getFirst().prompt()),
        peak);
  }

  private static double peakMegabytes(Process process) {
    try {
      return NumberUtils.toDouble(
              StringUtils.trim(
                  StringUtils.substringBetween(
                      Files.readString(Path.of("/proc", "" + process.pid(), "status")),
                      "VmHWM:",
                      "kB")))
          / 1024;
    } catch (IOException _) {
      // It has just ended.
      return 0;
    }
  }

  static List<Path> fill(Checkout checkout, int count) throws IOException {
    Random random = new Random(count);
    List<Path> made = new ArrayList<>();
    String sources = System.getProperty("sources");
    if (sources == null) {
      for (int i = 0; i < count; i++) {
        String path =
            "part%d/unit%d/%s%d.c"
                .formatted(i / 400, i / 20, Bench.words(random, 1).replaceAll("\\W", ""), i);
        checkout.write(path, Bench.words(random, 8000).replace(". ", "_timeout();\n"));
        made.add(checkout.root().resolve(path));
      }
      return made;
    }
    Path top = Path.of(sources);
    List<Path> all;
    try (Stream<Path> walk = Files.walk(top)) {
      all =
          walk.filter(
                  file ->
                      Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                          && !file.startsWith(top.resolve(".git")))
              .sorted()
              .collect(Collectors.toCollection(ArrayList::new));
    }
    Collections.shuffle(all, random);
    for (Path file : all.subList(0, count)) {
      Path copy = checkout.root().resolve(top.relativize(file));
      Files.createDirectories(copy.getParent());
      made.add(Files.copy(file, copy));
    }
    return made;
  }
}
