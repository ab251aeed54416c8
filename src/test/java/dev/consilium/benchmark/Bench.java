package dev.consilium.benchmark;

import static java.util.stream.Collectors.joining;

import dev.consilium.experts.Expert;
import dev.consilium.experts.ExpertCatalog;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** What the benchmarks share: the packaged command, timing, and the table that they print. */
public final class Bench {
  /** Set it to an installed {@code consult} to measure that. */
  public static final String COMMAND =
      System.getProperty("command", Path.of("consult").toAbsolutePath().toString());

  private static final int SLOW_MILLIS = 500;

  private Bench() {}

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  public static void row(String measure, String format, Object... values) {
    System.out.println("| " + measure + " | " + format.formatted(values) + " |");
  }

  public static double median(Collection<Double> values) {
    return percentile(values, 0.5);
  }

  public static double percentile(Collection<Double> values, double share) {
    return values.stream().sorted().skip((long) (values.size() * share)).findFirst().orElseThrow();
  }

  public static double millis(Callable<?> work) throws Exception {
    long began = System.nanoTime();
    work.call();
    return (System.nanoTime() - began) / 1e6;
  }

  public static void time(String measure, Callable<?> work) throws Exception {
    row(measure, "%s", timed(work));
  }

  /** The median of five, or of three if they are slow, and the first, which a user feels once. */
  static String timed(Callable<?> work) throws Exception {
    List<Double> times = new ArrayList<>();
    while (times.size() < 3 || (times.size() < 5 && median(times) < SLOW_MILLIS)) {
      times.add(millis(work));
    }
    return "%.0f ms (first %.0f)".formatted(median(times), times.getFirst());
  }

  /** The command, with none of the shell's settings but its path and display. */
  public static ProcessBuilder command(Map<String, String> environment, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(ArrayUtils.addFirst(arguments, COMMAND))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder
        .environment()
        .keySet()
        .retainAll(Set.of("PATH", "DISPLAY", "XAUTHORITY", "JAVA_HOME", "LANG"));
    builder.environment().putAll(environment);
    return builder;
  }

  public static int run(Map<String, String> environment, String... arguments) throws Exception {
    int status =
        command(environment, arguments)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectInput(ProcessBuilder.Redirect.DISCARD.file())
            .start()
            .waitFor();
    if (status != 0) {
      throw new IllegalStateException(List.of(arguments) + " exited with " + status);
    }
    return status;
  }

  public static String words(Random random, int characters) {
    StringBuilder text = new StringBuilder();
    while (text.length() < characters) {
      text.append(Integer.toString((int) Math.exp(random.nextDouble() * 10) + 1296, 36))
          .append(random.nextInt(12) == 0 ? ". " : " ");
    }
    return text.toString();
  }

  /** Replies of the usual lengths, in unrepeated words, with every vote {@code verdict}. */
  public static void script(FakeProvider provider, String verdict) {
    Random random = new Random(7);
    provider.on(
        "analysis",
        _ ->
            IntStream.range(0, 8)
                .mapToObj(
                    _ ->
                        "## "
                            + words(random, 20)
                            + "\n\n"
                            + words(random, 200)
                            + "\n\n- **"
                            + words(random, 5).strip()
                            + "** "
                            + words(random, 70)
                            + "\n- "
                            + words(random, 70)
                            + "\n\n```sql\nselect 1 from orders;\n```\n\n| a | b |\n|---|---|\n| c | "
                            + words(random, 40)
                            + " |")
                .collect(joining("\n\n")));
    provider.on("review", _ -> Replies.review("major", words(random, 1400)));
    provider.on(
        "amendment",
        asked ->
            Replies.json(
                Replies.answering(
                    Replies.reply(words(random, 150)),
                    asked,
                    true,
                    words(random, 1400 / Math.max(1, asked.findingIds().size())))));
    provider.on("vote", asked -> Replies.vote(asked, verdict, words(random, 400)));
    String kept = words(random, 1500);
    provider.on("draft", _ -> kept + "\n\n" + words(random, 2000));
    provider.on("challenge", _ -> words(random, 1000));
    provider.on("synthesis", _ -> kept + "\n\n" + words(random, 2200));
  }

  public static String everyone() {
    return ExpertCatalog.builtIn().experts().stream().map(Expert::id).collect(joining(","));
  }

  public static Map<String, String> unlimited(Map<String, String> environment) {
    Stream.of("CONSULT_MAX_PER_HOUR", "CONSULT_MAX_PER_DAY", "CONSULT_MAX_COST_PER_DAY")
        .forEach(name -> environment.put(name, "999999"));
    return environment;
  }
}
