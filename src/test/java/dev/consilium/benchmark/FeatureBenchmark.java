package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.RoomRequest;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Each feature through the command, MCP and the API, against a provider that answers at once. */
final class FeatureBenchmark {
  private FeatureBenchmark() {}

  static void run(Path folder) throws Exception {
    try (FakeProvider provider = new FakeProvider()) {
      Bench.script(provider, "CONCERNS");
      Map<String, String> environment =
          Bench.unlimited(provider.environment(folder.resolve("home"), "anthropic"));
      firstRequest(
          provider,
          "Command launch to its first request, new home",
          () -> provider.environment(folder.resolve("new" + System.nanoTime()), "anthropic"));
      Bench.run(environment, "-p", "Warm");
      firstRequest(provider, "Command launch to its first request", () -> environment);
      Bench.time("Command: --help", () -> Bench.run(environment, "--help"));
      Bench.time("Command: a whole run, 3 experts", () -> Bench.run(environment, "-p", "Shard?"));
      Bench.time("Command: ask", () -> Bench.run(environment, "ask", "Disable autovacuum?"));
      mcp(environment);
      try (Consilium consilium = Consilium.open(environment)) {
        runs(consilium, environment);
        attachments(consilium, environment, folder);
      }
    }
  }

  private static void firstRequest(
      FakeProvider provider, String measure, Supplier<Map<String, String>> environment)
      throws Exception {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      CompletableFuture<Long> arrived = new CompletableFuture<>();
      provider.times(
          1,
          _ -> true,
          asked -> {
            arrived.complete(System.nanoTime());
            return Act.say(Replies.usual(asked));
          });
      long began = System.nanoTime();
      Bench.run(environment.get(), "-p", "Shard?");
      times.add((arrived.get() - began) / 1e6);
    }
    Bench.row(measure, "%.0f ms", Bench.median(times));
  }

  /** A minimal client. */
  private record Mcp(Process server, BufferedReader in, PrintStream out) implements AutoCloseable {
    static Mcp start(Map<String, String> environment) throws IOException {
      Process server = Bench.command(environment, "mcp").start();
      Mcp client =
          new Mcp(
              server,
              server.inputReader(UTF_8),
              new PrintStream(server.getOutputStream(), true, UTF_8));
      client.request(
          "initialize",
          Map.of(
              "protocolVersion",
              "2025-06-18",
              "capabilities",
              Map.of(),
              "clientInfo",
              Map.of("name", "b", "version", "1")));
      client.out.println("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
      client.request("tools/list", Map.of());
      return client;
    }

    String request(String method, Map<String, Object> params) throws IOException {
      out.println(
          Json.write(
              Map.of(
                  "jsonrpc", "2.0", "id", System.nanoTime(), "method", method, "params", params)));
      return in.readLine();
    }

    String call(String tool, Map<String, String> arguments) throws IOException {
      return request("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    @Override
    public void close() {
      server.destroyForcibly();
    }
  }

  private static void mcp(Map<String, String> environment) throws Exception {
    Bench.time(
        "MCP launch to its tool list",
        () -> {
          Mcp.start(environment).close();
          return null;
        });
    try (Mcp client = Mcp.start(environment)) {
      Bench.time(
          "MCP: egghead_consult",
          () -> client.call("egghead_consult", Map.of("question", "Disable autovacuum?")));
      Bench.time(
          "MCP: consult_panel, 3 experts",
          () -> client.call("consult_panel", Map.of("problem", "Shard?")));
      Bench.time("MCP: consult_result, the list", () -> client.call("consult_result", Map.of()));
    }
  }

  private static void runs(Consilium consilium, Map<String, String> environment) throws Exception {
    Bench.time(
        "API: a whole run, 3 experts", () -> consilium.consult(PanelRequest.of("Shard?")).await());
    Bench.time(
        "API: ask", () -> consilium.rooms().ask(RoomRequest.of("Disable autovacuum?")).await());
    String longest = Bench.words(new Random(1), 199_000);
    Bench.time(
        "API: estimate and gate, a 199,000-character problem",
        () ->
            List.of(
                consilium.estimate(PanelRequest.of(longest)),
                consilium.rooms().wouldWake(longest)));
    AtomicReference<PanelState> large = new AtomicReference<>();
    Bench.row(
        "API: a whole run, 10 experts and 5 rounds",
        "%.0f ms",
        Bench.millis(
            () ->
                large.getAndSet(
                    consilium
                        .consult(
                            PanelRequest.of("Shard?")
                                .experts(Bench.everyone())
                                .rounds(5)
                                .maxCost(100))
                        .await())));
    String id = large.get().spec().id();
    for (Format format : Format.values()) {
      Bench.time("API: export that run, " + format, () -> consilium.report(id).text(format));
    }
    Bench.time(
        "API: export that run with its full deliberation",
        () -> consilium.report(id).full(true).text(Format.MARKDOWN));
    Bench.time("Command: export that run", () -> Bench.run(environment, "export", id));
  }

  private static void attachments(Consilium consilium, Map<String, String> environment, Path folder)
      throws Exception {
    Random random = new Random(2);
    Map<String, Path> samples = new LinkedHashMap<>();
    for (int pages : new int[] {30, 300, 1000}) {
      samples.put(
          "a " + pages + "-page PDF",
          Samples.pdf(
              folder.resolve(pages + ".pdf"),
              IntStream.range(0, pages)
                  .mapToObj(
                      _ ->
                          IntStream.range(0, 40)
                              .mapToObj(_ -> Bench.words(random, 70))
                              .collect(joining("\n")))
                  .toArray(String[]::new)));
    }
    for (String format : List.of("png", "jpeg")) {
      BufferedImage image = new BufferedImage(8660, 5774, BufferedImage.TYPE_3BYTE_BGR);
      java.awt.Graphics pen = image.getGraphics();
      pen.fillRect(0, 0, 8660, 5774);
      for (int i = 0; i < 20_000; i++) {
        pen.setColor(new Color(random.nextInt()));
        pen.drawRect(random.nextInt(8660), random.nextInt(5774), 120, 40);
      }
      ImageIO.write(image, format, folder.resolve("large." + format).toFile());
      samples.put("a 50-megapixel " + format, folder.resolve("large." + format));
    }
    for (int megabytes : new int[] {4, 40}) {
      samples.put(
          "a " + megabytes + " MB log",
          Files.writeString(
              folder.resolve(megabytes + ".log"),
              Bench.words(random, 1 << 20).replace(". ", "\n").repeat(megabytes)));
    }
    for (Map.Entry<String, Path> sample : samples.entrySet()) {
      Bench.time(
          "API: attach " + sample.getKey(), () -> consilium.attachments().read(sample.getValue()));
    }
    for (String name : List.of("a 300-page PDF", "a 50-megapixel png", "a 50-megapixel jpeg")) {
      Bench.time(
          "Command: --dry-run with " + name,
          () ->
              Bench.run(
                  environment, "-p", "Shard?", "--dry-run", "-a", samples.get(name).toString()));
    }
  }
}
