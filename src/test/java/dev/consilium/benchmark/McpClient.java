package dev.consilium.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/** A minimal client of a server that it launches. */
record McpClient(Process server, BufferedReader in, PrintStream out) implements AutoCloseable {
  private static McpClient launch(Map<String, String> environment) throws IOException {
    Process server = Bench.command(environment, "mcp").start();
    return new McpClient(
        server, server.inputReader(UTF_8), new PrintStream(server.getOutputStream(), true, UTF_8));
  }

  /** Returns once it has the list of tools. */
  static McpClient start(Map<String, String> environment) throws IOException {
    McpClient client = launch(environment);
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

  /** The same, in protocol 2026-07-28. */
  static McpClient startWithoutHandshake(Map<String, String> environment) throws IOException {
    McpClient client = launch(environment);
    client.request(
        "tools/list",
        Map.of(
            "_meta",
            Map.of(
                "io.modelcontextprotocol/protocolVersion",
                "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities",
                Map.of())));
    return client;
  }

  JsonNode call(String tool, Map<String, ?> arguments) throws IOException {
    return request("tools/call", Map.of("name", tool, "arguments", arguments));
  }

  /** It throws on an error, which would be quick and would measure nothing. */
  private JsonNode request(String method, Map<String, Object> params) throws IOException {
    out.println(
        Json.write(
            Map.of("jsonrpc", "2.0", "id", System.nanoTime(), "method", method, "params", params)));
    JsonNode response = Json.treeOrMissing(in.readLine());
    if (!response.has("result") || response.at("/result/isError").asBoolean()) {
      throw new IOException(response.toString());
    }
    return response;
  }

  @Override
  public void close() {
    server.destroyForcibly();
  }
}
