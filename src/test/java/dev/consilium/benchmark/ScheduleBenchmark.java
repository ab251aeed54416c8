package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.Strings;

/** Whole runs against a provider simulator's baseline, with the same seeds and experts. */
final class ScheduleBenchmark {
  private static final String SIMULATOR = System.getProperty("simulator", "");
  private static final int SEEDS = 15;
  private static final int FIRST_SEED = Integer.getInteger("seed", 101);
  private static final int SPEED = 4;
  private static final String EXPERTS = "backend_expert,database_expert,infrastructure_expert";

  /**
   * Median tokens of a reply on relay tapes; see docs/performance.md. The baseline keeps its own.
   */
  private static final String LENGTHS = Resources.text(ScheduleBenchmark.class, "lengths.json");

  /** Each time is in simulated seconds from the first request. */
  private record Measured(
      double seconds, double firstWords, double firstTake, double answer, double billed) {}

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
    List<Measured> ours = seeds(folder, 3, SPEED, command("APPROVE", "-p", "A problem."));
    compare(
        "First words of the first take, seconds",
        plain,
        ours,
        Measured::seconds,
        Measured::firstWords);
    compare("A whole first take, seconds", plain, ours, Measured::seconds, Measured::firstTake);
    compareEnds("1 round", plain, ours);
    compare("Billed input, no attachment", plain, ours, Measured::billed, Measured::billed);
    compareEnds(
        "1 round with one OBJECT, so two edits",
        plain,
        seeds(
            folder,
            3,
            SPEED,
            command("APPROVE,APPROVE,APPROVE,APPROVE,APPROVE,OBJECT", "-p", "A problem.")));
    compareEnds(
        "3 rounds and a resolution",
        seeds(folder, SEEDS, SPEED, "--baseline", EXPERTS, "--rounds", "3", "--deadlock"),
        seeds(folder, 3, SPEED, command("CONCERNS", "-p", "A problem.", "-i", "3")));
  }

  private static String[] command(String verdicts, String... arguments) {
    return ArrayUtils.addAll(
        new String[] {"--lengths", LENGTHS, "--verdicts", verdicts, "--", Bench.COMMAND},
        arguments);
  }

  private static void compareEnds(String run, List<Measured> baseline, List<Measured> ours) {
    compare(
        "The final answer and the votes, " + run + ", seconds",
        baseline,
        ours,
        Measured::seconds,
        Measured::answer);
    compare(
        "The whole run, " + run + ", seconds",
        baseline,
        ours,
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
              "--lengths",
              LENGTHS,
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
    double began = calls.getFirst().path("start").asDouble();
    ToDoubleBiFunction<String, String> last =
        (steps, moment) ->
            calls.stream()
                .filter(call -> call.path("step").asText().matches(steps))
                .mapToDouble(call -> (call.path(moment).asDouble() - began) * speed)
                .max()
                .orElse(0);
    return new Measured(
        summary.path("simulated_seconds").asDouble(),
        last.applyAsDouble("draft", "first_token"),
        last.applyAsDouble("draft", "end"),
        last.applyAsDouble("synthesis|vote", "end"),
        summary.path("billed_input_tokens").asDouble());
  }
}
