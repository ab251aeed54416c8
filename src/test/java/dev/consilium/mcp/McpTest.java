package dev.consilium.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Checkout;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The server in a process of its own, spoken to in raw JSON-RPC. */
class McpTest extends WithProvider {
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private Process server;
  private PrintStream toServer;
  private int ids;

  private void launch() throws IOException {
    server = process("mcp").start();
    toServer = new PrintStream(server.getOutputStream(), true, UTF_8);
    Thread.ofVirtual().start(() -> server.inputReader(UTF_8).lines().forEach(this::receive));
  }

  /** As a client of protocol 2026-07-28 sends it. */
  private int sendStateless(String method, Map<String, Object> params) {
    Map<String, Object> all = new HashMap<>(params);
    all.put(
        "_meta",
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities",
            Map.of("roots", Map.of()),
            "progressToken",
            "token"));
    return send(method, all);
  }

  private void launchWithHandshake() throws IOException {
    launch();
    reply(
        send(
            "initialize",
            Map.of(
                "protocolVersion",
                "2025-06-18",
                "capabilities",
                Map.of("roots", Map.of()),
                "clientInfo",
                Map.of("name", "test", "version", "1"))));
    notice("notifications/initialized", Map.of());
  }

  private void receive(String line) {
    lines.add(line);
    JsonNode message = Json.treeOrMissing(line);
    if (message.path("method").asText().equals("roots/list")) {
      toServer.println(
          Json.write(
              Map.of(
                  "jsonrpc",
                  "2.0",
                  "id",
                  message.path("id"),
                  "result",
                  Map.of(
                      "roots", List.of(Map.of("uri", files.resolve("work").toUri().toString()))))));
    }
  }

  @AfterEach
  void standardOutputHeldOnlyTheProtocolAndTheServerLeavesWithItsClient() throws Exception {
    toServer.close();
    assertThat(server.waitFor(20, TimeUnit.SECONDS)).isTrue();
    assertThat(lines).allMatch(line -> Json.treeOrMissing(line).has("jsonrpc"));
  }

  private int send(String method, Map<String, Object> params) {
    toServer.println(
        Json.write(Map.of("jsonrpc", "2.0", "id", ++ids, "method", method, "params", params)));
    return ids;
  }

  private void notice(String method, Map<String, Object> params) {
    toServer.println(Json.write(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
  }

  private int begin(String tool, Map<String, Object> arguments) {
    return send(
        "tools/call",
        Map.of("name", tool, "arguments", arguments, "_meta", Map.of("progressToken", "token")));
  }

  private Optional<JsonNode> replyIfAny(int id) {
    return lines.stream()
        .map(Json::treeOrMissing)
        .filter(message -> message.path("id").asInt() == id && !message.has("method"))
        .findFirst();
  }

  private JsonNode reply(int id) {
    return await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(40))
        .until(() -> replyIfAny(id), Optional::isPresent)
        .orElseThrow()
        .path("result");
  }

  /** The tool's text, opening with "ERROR " if it is one. */
  private String call(String tool, Map<String, Object> arguments) {
    JsonNode result = reply(begin(tool, arguments));
    return (result.path("isError").asBoolean() ? "ERROR " : "")
        + result.at("/content/0/text").asText();
  }

  @Test
  void aLongRunOutlivesItsCallWhileOtherCallsOverlap() throws Exception {
    environment.put("CONSULT_MCP_WAIT_SECONDS", "3");
    provider.on("turn", _ -> "Keep\u001b[2J it\u202e on.");
    CompletableFuture<Void> go = provider.holds("meta");
    launchWithHandshake();
    assertThat(reply(send("tools/list", Map.of())).findValuesAsText("name"))
        .containsExactly("egghead_consult", "consult_panel", "consult_result");

    int panel =
        begin(
            "consult_panel",
            Map.of(
                "problem", "Shard?", "experts", List.of("backend", "database"), "threshold", 0.9));
    assertThat(call("egghead_consult", Map.of("question", "Disable autovacuum?")))
        .startsWith("**agents/database_expert**")
        .contains("Keep")
        .doesNotContain("\u001b", "\u202e");
    String id =
        StringUtils.substringBetween(reply(panel).at("/content/0/text").asText(), "id \"", "\"");
    go.complete(null);

    assertThat(resultWith(id, Replies.DECISION))
        .startsWith("# " + Replies.DECISION)
        .contains("Ship it");
    assertThat(call("consult_result", Map.of())).contains(id, "chat/consult-1");
    assertThat(lines)
        .anyMatch(line -> line.contains("notifications/progress") && line.contains("round 1 of 1"));
  }

  @Test
  void aClientSeesTheFirstTakeAndTheQuestionsAndCanAnswerAndSeatAnExpert() throws Exception {
    environment.put("CONSULT_MCP_WAIT_SECONDS", "3");
    provider.on(
        "frame",
        _ ->
            Replies.json(
                Replies.asking(Replies.frame(""), "How many rows?", "A million")
                    .put("missing_expert", "security_expert")));
    String mine = consult("-e", "essentials", "--json").json().path("id").asText();
    CompletableFuture<Void> go = provider.holds("meta");
    launchWithHandshake();
    String waiting =
        call(
            "consult_panel",
            Map.of(
                "problem",
                "Shard?",
                "experts",
                "essentials",
                "options",
                List.of("By customer", "By date")));
    String id = StringUtils.substringBetween(waiting, "id \"", "\"");
    assertThat(
            waiting.contains("How many rows?") && waiting.contains(Replies.FIRST_TAKE)
                ? waiting
                : resultWith(id, Replies.FIRST_TAKE, "How many rows?"))
        .containsSubsequence(
            "still working", "not yet reviewed", Replies.FIRST_TAKE, "How many rows?");
    go.complete(null);
    assertThat(resultWith(id, Replies.DECISION))
        .containsSubsequence(
            Replies.ANSWER,
            "What review changed",
            "| By customer | By date |",
            "How many rows?",
            "security_expert");

    for (Map<String, Object> bad :
        List.<Map<String, Object>>of(
            Map.of("id", id),
            Map.of("id", id, "answers", List.of("2=No")),
            Map.of("problem", "x", "add_expert", "security"),
            Map.of("id", mine, "answers", List.of("1=Few")))) {
      assertThat(call("consult_panel", bad)).startsWith("ERROR");
    }
    call("consult_panel", Map.of("id", id, "answers", List.of("1=300 million")));
    assertThat(resultWith(id, Replies.DECISION)).doesNotContain("How many rows?");
    assertThat(provider.asked("synthesis").getLast().task()).contains("300 million");
    assertThat(call("consult_panel", Map.of("id", id, "message", "@backend why?")))
        .isEqualTo("A quick take from backend_expert.");
    call("consult_panel", Map.of("id", id, "add_expert", "security"));
    assertThat(resultWith(id, Replies.DECISION))
        .contains("sign-off: 3 in favour")
        .doesNotContain("lacks an expert");

    Files.writeString(home.resolve(".env"), "CONSULT_MCP_SESSIONS=all");
    call("consult_panel", Map.of("id", mine, "answers", List.of("1=Few")));
    resultWith(mine, Replies.DECISION);
    Files.delete(home.resolve(".env"));
    assertThat(call("consult_result", Map.of("id", mine)))
        .as("the user's run is still the user's")
        .startsWith("ERROR There is no result");
  }

  /** The result, once it has all of {@code words}. */
  private String resultWith(String id, String... words) {
    return await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () -> call("consult_result", Map.of("id", id)),
            text -> Stream.of(words).allMatch(text::contains));
  }

  @Test
  void aCancelledCallStopsItsModelCallsAndGetsNoAnswer() throws Exception {
    provider.on(_ -> true, _ -> new Act.Hang());
    launchWithHandshake();
    List<Integer> calls =
        List.of(
            begin("consult_panel", Map.of("problem", "Shard?")),
            begin("egghead_consult", Map.of("question", "@cloud?")));
    await().atMost(Duration.ofSeconds(30)).until(() -> provider.asked().size() == 6);
    calls.forEach(id -> notice("notifications/cancelled", Map.of("requestId", id)));

    await().until(() -> provider.openConnections() == 0);
    await().until(() -> call("consult_result", Map.of()).contains("Stopped"));
    assertThat(calls).allMatch(id -> replyIfAny(id).isEmpty());
  }

  @Test
  void badArgumentsAndPrivateThingsAreToolErrors() throws Exception {
    String mine =
        command("-p", "Private", "--memory-session", "mine", "--json").json().path("id").asText();
    FileUtils.write(files.resolve("work/inside.sql").toFile(), "select 1", UTF_8);
    Files.createSymbolicLink(
        files.resolve("work/link.txt"), Files.writeString(files.resolve("outside.txt"), "private"));
    int before = provider.asked().size();
    launchWithHandshake();
    toServer.println("this is not JSON");

    assertThat(call("egghead_consult", Map.of())).startsWith("ERROR The question is empty");
    assertThat(call("egghead_consult", Map.of("question", "x", "timeout", 0)))
        .startsWith("ERROR The timeout");
    assertThat(call("egghead_consult", Map.of("question", "x", "round_budget", "many")))
        .startsWith("ERROR round_budget must be a whole number");
    assertThat(call("consult_panel", Map.of("problem", "x", "rounds", 2)))
        .contains("no argument \"rounds\"", "max_iterations");
    for (String path :
        List.of("../outside.txt", "link.txt", files.resolve("outside.txt").toString())) {
      assertThat(call("consult_panel", Map.of("problem", "x", "attachments", List.of(path))))
          .startsWith("ERROR")
          .contains("outside the folders");
    }
    assertThat(call("consult_result", Map.of("id", mine))).startsWith("ERROR There is no result");
    assertThat(call("consult_result", Map.of())).doesNotContain(mine);
    assertThat(call("consult_panel", Map.of("problem", "x", "session", "mine")))
        .startsWith("ERROR");
    assertThat(call("egghead_consult", Map.of("question", "[[" + mine + "]]")))
        .contains("leads to nothing");
    assertThat(
            call(
                "consult_panel",
                Map.of("problem", "x", "experts", "nobody", "attachments", List.of("inside.sql"))))
        .startsWith("ERROR");
    assertThat(Samples.holding(home, "select 1")).as("a refused request's copy").isEmpty();
    assertThat(provider.asked()).hasSize(before);

    assertThat(call("consult_panel", Map.of("problem", "x", "attachments", List.of("inside.sql"))))
        .startsWith("# " + Replies.DECISION);
    assertThat(
            call(
                "egghead_consult",
                Map.of("question", "@database?", "attachments", List.of("inside.sql"))))
        .doesNotStartWith("ERROR");
    assertThat(provider.asked("turn").getLast().prompt()).contains("1|select 1");

    Checkout.at(files.resolve("work")).commit().write("inside.sql", "drop table orders");
    assertThat(call("consult_panel", Map.of("problem", "x", "repo", "..")))
        .startsWith("ERROR")
        .contains("outside the folders");
    assertThat(call("consult_panel", Map.of("problem", "x", "diff", "uncommitted")))
        .startsWith("ERROR diff needs repo");
    assertThat(call("consult_panel", Map.of("problem", "x", "repo", ".", "diff", "uncommitted")))
        .startsWith("# " + Replies.DECISION);
    assertThat(provider.asked("draft").getLast().prompt())
        .contains("1|+drop table orders")
        .doesNotContain("private");
    Files.writeString(home.resolve(".env"), "CONSULT_MCP_SESSIONS=all");
    assertThat(call("consult_result", Map.of("id", mine))).startsWith("# " + Replies.DECISION);
  }

  @Test
  void aClientThatMakesNoHandshakeIsAskedForItsRootsAndCanCancel() throws Exception {
    Path work = Files.createDirectories(files.resolve("work"));
    String plan = Files.writeString(work.resolve("plan.md"), "Shard by tenant.").toString();
    provider.pace(Duration.ofMillis(1));
    launch();
    assertThat(
            reply(sendStateless("server/discover", Map.of())).path("supportedVersions").toString())
        .contains("2026-07-28");
    assertThat(reply(sendStateless("tools/list", Map.of())).path("tools")).hasSize(3);
    Map<String, Object> call =
        new HashMap<>(
            Map.of(
                "name",
                "consult_panel",
                "arguments",
                Map.of("problem", "Shard?", "attachments", List.of(plan))));
    assertThat(reply(sendStateless("tools/call", call)).at("/inputRequests/roots/method").asText())
        .isEqualTo("roots/list");

    call.put(
        "inputResponses",
        Map.of(
            "roots",
            Map.of("roots", List.of(Map.of("uri", work.resolve("elsewhere").toUri().toString())))));
    assertThat(reply(sendStateless("tools/call", call)).path("isError").asBoolean()).isTrue();
    assertThat(provider.asked()).isEmpty();
    call.put(
        "inputResponses",
        Map.of("roots", Map.of("roots", List.of(Map.of("uri", work.toUri().toString())))));
    assertThat(reply(sendStateless("tools/call", call)).at("/content/0/text").asText())
        .startsWith("# " + Replies.DECISION);
    assertThat(provider.asked("draft").getFirst().prompt()).contains("Shard by tenant.");
    assertThat(lines).anyMatch(line -> line.contains("notifications/progress"));

    provider.forgetRequests();
    provider.on(_ -> true, _ -> new Act.Hang());
    int hung = sendStateless("tools/call", call);
    await().atMost(Duration.ofSeconds(30)).until(() -> provider.asked().size() == 5);
    notice("notifications/cancelled", Map.of("requestId", hung));
    await().until(() -> provider.openConnections() == 0);
    assertThat(replyIfAny(hung)).isEmpty();
  }
}
