package dev.consilium.benchmark;

import dev.consilium.Consilium;
import dev.consilium.DecisionRequest;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.RoomRequest;
import dev.consilium.panel.PanelState;
import dev.consilium.report.Format;
import dev.consilium.sessions.DecisionStatus;
import dev.consilium.sessions.Origin;
import dev.consilium.testing.Act;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Replies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Each feature through the command, MCP and the API, against a provider that answers at once. */
final class FeatureBenchmark {
  private static final String PROBLEM = "Shard?";
  private static final ResumeOptions HOW = ResumeOptions.AS_BEFORE;

  private FeatureBenchmark() {}

  static void run(Path folder) throws Exception {
    try (FakeProvider provider = new FakeProvider()) {
      Bench.script(provider, "CONCERNS");
      provider.on(
          "frame",
          _ -> Replies.json(Replies.asking(Replies.frame(""), "How many rows?", "A million")));
      Map<String, String> environment =
          Bench.unlimited(provider.environment(folder.resolve("home"), "anthropic"));
      environment.put("CONSULT_MCP_ROOTS", folder.toString());
      environment.put("CONSULT_MCP_SESSIONS", "all");
      launches(provider, environment, folder);
      try (Interfaces all = Interfaces.open(environment)) {
        consultations(all, folder);
        steering(all, folder);
        afterwards(all, answered(all), "3 experts");
        afterwards(all, largest(all.api()), "10 experts and 5 rounds");
        AttachmentBenchmark.run(all, folder);
      }
    }
    ConnectionBenchmark.run(folder);
  }

  private static void launches(FakeProvider provider, Map<String, String> environment, Path folder)
      throws Exception {
    firstRequest(
        provider,
        "Command launch to its first request, new home",
        () -> provider.environment(folder.resolve("new" + System.nanoTime()), "anthropic"));
    Bench.run(environment, "-p", "Warm");
    firstRequest(provider, "Command launch to its first request", () -> environment);
    Bench.time("Command: --help", () -> Bench.run(environment, "--help"));
    Bench.time("MCP launch to its tool list", () -> closed(McpClient.start(environment)));
    Bench.time(
        "The same with no handshake", () -> closed(McpClient.startWithoutHandshake(environment)));
  }

  private static McpClient closed(McpClient client) {
    client.close();
    return client;
  }

  private static void firstRequest(
      FakeProvider provider, String measure, Supplier<Map<String, String>> environment)
      throws Exception {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      CompletableFuture<Long> arrived = new CompletableFuture<>();
      provider.times(
          1,
          _ -> true,
          asked -> {
            arrived.complete(System.nanoTime());
            return Act.say(Replies.usual(asked));
          });
      long began = System.nanoTime();
      Bench.run(environment.get(), "-p", PROBLEM);
      times.add((arrived.get() - began) / 1e6);
    }
    Bench.row(measure, "%.0f ms", Bench.median(times));
  }

  private static void consultations(Interfaces all, Path folder) throws Exception {
    Consilium api = all.api();
    all.time(
        "A whole run, 3 experts",
        () -> api.consult(PanelRequest.of(PROBLEM)).await(),
        List.of("-p", PROBLEM),
        "consult_panel",
        Map.of("problem", PROBLEM));
    String question = "Disable autovacuum?";
    all.time(
        "A quick consultation",
        () -> api.rooms().ask(RoomRequest.of(question)).await(),
        List.of("ask", question),
        "egghead_consult",
        Map.of("question", question));

    List<String> options =
        List.of("By tenant", "By date", "By hash", "By region", "Archive", "Wait");
    PanelRequest choice = PanelRequest.of(PROBLEM);
    options.forEach(choice::option);
    all.time(
        "A whole run with six options",
        () -> api.consult(choice).await(),
        Stream.concat(Stream.of("-p", PROBLEM), options.stream().map("--option="::concat)).toList(),
        "consult_panel",
        Map.of("problem", PROBLEM, "options", options));

    Checkout checkout = Checkout.at(folder.resolve("repository"));
    List<Path> files = RepositoryBenchmark.fill(checkout, 500);
    checkout.commit();
    Files.writeString(files.getFirst(), "int idle_limit = 3;\n");
    all.time(
        "A whole run on a change in 500 files",
        () -> api.consult(PanelRequest.of(PROBLEM).repository(checkout.root()).diff("")).await(),
        List.of("-p", PROBLEM, "--repo", checkout.toString(), "--diff"),
        "consult_panel",
        Map.of("problem", PROBLEM, "repo", checkout.toString(), "diff", "uncommitted"));

    String longest = Bench.words(new Random(1), 199_000);
    Bench.time(
        "API: estimate and gate, a 199,000-character problem",
        () -> List.of(api.estimate(PanelRequest.of(longest)), api.rooms().wouldWake(longest)));
  }

  /** Each interface has a run of its own, which these make longer. */
  private static void steering(Interfaces all, Path folder) throws Exception {
    Consilium api = all.api();
    List<String> ids = List.of(answered(all), answered(all), answered(all));
    all.time(
        "Answer the panel, for one more round",
        () -> api.runs().answer(ids.get(0), Map.of(1, "Many"), Origin.USER, HOW).await(),
        List.of("resume", ids.get(1), "--answer", "1=Many"),
        "consult_panel",
        Map.of("id", ids.get(2), "answers", List.of("1=Many")));
    Bench.row(
        "Seat one more expert, once",
        "API %.0f ms; command %.0f ms; MCP %.0f ms",
        Bench.millis(() -> api.runs().seat(ids.get(0), "security", HOW).await()),
        Bench.millis(
            () -> Bench.run(all.environment(), "resume", ids.get(1), "--add-expert", "security")),
        Bench.millis(
            () ->
                all.mcp()
                    .call("consult_panel", Map.of("id", ids.get(2), "add_expert", "security"))));
    Path cases =
        Files.writeString(folder.resolve("cases.jsonl"), "{\"id\":\"a\",\"problem\":\"Shard?\"}");
    all.time(
        "A whole run, judged against one call",
        () -> api.runs().judge(answered(all), HOW).await(),
        List.of("evaluate", cases.toString(), "--judge"));
  }

  private static String answered(Interfaces all) {
    return all.api().consult(PanelRequest.of(PROBLEM)).await().spec().id();
  }

  private static String largest(Consilium api) throws Exception {
    PanelRequest request =
        PanelRequest.of(PROBLEM).experts(Bench.everyone()).rounds(5).maxCost(100);
    AtomicReference<PanelState> run = new AtomicReference<>();
    Bench.row(
        "API: a whole run, 10 experts and 5 rounds",
        "%.0f ms",
        Bench.millis(() -> run.getAndSet(api.consult(request).await())));
    return run.get().spec().id();
  }

  private static void afterwards(Interfaces all, String id, String size) throws Exception {
    Consilium api = all.api();
    all.time(
        "Export " + size + "; MCP's result",
        () -> api.report(id).text(Format.MARKDOWN),
        List.of("export", id),
        "consult_result",
        Map.of("id", id));
    for (Format format : List.of(Format.HTML, Format.JSON, Format.ADR, Format.BRIEF)) {
      Bench.time("API: export " + size + ", " + format, () -> api.report(id).text(format));
    }
    Bench.time(
        "API: export " + size + ", in full", () -> api.report(id).full(true).text(Format.MARKDOWN));
    all.time(
        "A reply, " + size,
        () -> api.runs().reply(id, "Why?", "", Origin.USER, HOW).await(),
        List.of("ask", "--memory-session", id, "Why?"),
        "consult_panel",
        Map.of("id", id, "message", "Why?"));
    all.time(
        "Decide, " + size,
        () -> api.decisions().decide(id, DecisionRequest.of(DecisionStatus.ACCEPTED)),
        List.of("decide", id, "accepted"));
    all.time(
        "What was sent, " + size,
        () -> api.runs().sent(api.run(id), true),
        List.of("sent", id, "--full"));
  }
}
