package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;

/** Whole runs against a provider simulator's baseline, with the same seeds and experts. */
final class ScheduleBenchmark {
  private static final String SIMULATOR = System.getProperty("simulator", "");
  private static final int SEEDS = 9;
  private static final int FIRST_SEED = Integer.getInteger("seed", 101);
  private static final int SPEED = 4;
  private static final String EXPERTS = "backend_expert,database_expert,infrastructure_expert";

  private record Measured(double seconds, double firstWords, double billed) {}

  private ScheduleBenchmark() {}

  private static boolean skipped() {
    if (SIMULATOR.isEmpty()) {
      Bench.row("Skipped", "give -Dsimulator=PATH");
    }
    return SIMULATOR.isEmpty();
  }

  static void time(Path folder) throws Exception {
    if (skipped()) {
      return;
    }
    List<Measured> plain = seeds(folder, SEEDS, SPEED, "--baseline", EXPERTS);
    List<Measured> ours = seeds(folder, 3, SPEED, "--", Bench.COMMAND, "-p", "A problem.");
    compare("Whole run, 1 round, seconds", plain, ours, Measured::seconds, Measured::seconds);
    compare(
        "First words of the first take, seconds",
        plain,
        ours,
        Measured::seconds,
        Measured::firstWords);
    compare("Billed input, no attachment", plain, ours, Measured::billed, Measured::billed);
    compare(
        "Whole run, 3 rounds and a resolution, seconds",
        seeds(folder, SEEDS, SPEED, "--baseline", EXPERTS, "--rounds", "3", "--deadlock"),
        seeds(
            folder,
            3,
            SPEED,
            "--verdicts",
            "CONCERNS",
            "--",
            Bench.COMMAND,
            "-p",
            "A problem.",
            "-i",
            "3"),
        Measured::seconds,
        Measured::seconds);
  }

  static void billing(Path folder) throws Exception {
    if (skipped()) {
      return;
    }
    String material =
        Files.writeString(folder.resolve("material.txt"), "word ".repeat(24_000)).toString();
    List<Measured> heavy = seeds(folder, SEEDS, 40, "--baseline", EXPERTS, "--material", "30000");
    for (String setting :
        List.of(
            "ANTHROPIC_MODEL=claude-haiku-5-5",
            "OPENAI_MODEL=gpt-6-luna",
            "CONSULT_PROVIDER=anthropic",
            "CONSULT_PROVIDER=openai")) {
      String provider = Strings.CI.contains(setting, "openai") ? "openai" : "anthropic";
      compare(
          "Billed input, 30,000-token attachment, " + setting,
          heavy,
          seeds(
              folder,
              2,
              40,
              "--",
              "env",
              setting,
              Bench.COMMAND,
              "-p",
              "A problem.",
              "--provider",
              provider,
              "-a",
              material),
          Measured::billed,
          Measured::billed);
    }
  }

  private static void compare(
      String measure,
      List<Measured> baseline,
      List<Measured> ours,
      Function<Measured, Double> theirs,
      Function<Measured, Double> mine) {
    double before = Bench.median(baseline.stream().map(theirs).toList());
    double after = Bench.median(ours.stream().map(mine).toList());
    Bench.row(measure, "%,.1f against %,.1f: %.2f×", after, before, before / after);
  }

  private static List<Measured> seeds(Path folder, int atOnce, int speed, String... arguments)
      throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(atOnce)) {
      List<Callable<Measured>> runs =
          IntStream.range(0, SEEDS)
              .<Callable<Measured>>mapToObj(
                  i ->
                      () -> {
                        // Staggered, so that several JVMs do not start on the same two cores.
                        Thread.sleep(
                            i < atOnce && speed == SPEED && atOnce < SEEDS ? i * 3000L : 0);
                        return simulate(
                            Files.createTempFile(folder, "calls", ".jsonl"),
                            FIRST_SEED + i,
                            speed,
                            arguments);
                      })
              .toList();
      List<Measured> results = new ArrayList<>();
      for (Future<Measured> run : pool.invokeAll(runs)) {
        results.add(run.get());
      }
      return results;
    }
  }

  private static Measured simulate(Path log, int seed, int speed, String... arguments)
      throws Exception {
    Process simulator =
        new ProcessBuilder(
                ArrayUtils.addAll(
                    new String[] {
                      SIMULATOR, "--seed", "" + seed, "--speed", "" + speed, "--log", log.toString()
                    },
                    arguments))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    // The command would wait to see whether an open pipe brings an attachment.
    simulator.getOutputStream().close();
    List<String> printed = simulator.errorReader(UTF_8).lines().toList();
    JsonNode summary = Json.read(printed.getLast(), JsonNode.class);
    // The summary can be printed just before the last call, which has been billed, is marked as
    // done.
    if (simulator.waitFor() != 0
        || !summary.withObjectProperty("other_outcomes").without("running").isEmpty()) {
      throw new IllegalStateException("Seed " + seed + " did not run cleanly: " + printed);
    }
    List<JsonNode> calls = Files.readAllLines(log).stream().map(Json::treeOrMissing).toList();
    double firstWords =
        calls.stream()
            .filter(call -> call.path("prompt").asText().contains("<task step=\"draft\""))
            .mapToDouble(
                call ->
                    (call.path("first_token").asDouble()
                            - calls.getFirst().path("start").asDouble())
                        * speed)
            .findFirst()
            .orElse(0);
    return new Measured(
        summary.path("simulated_seconds").asDouble(),
        firstWords,
        summary.path("billed_input_tokens").asDouble());
  }
}
