package dev.consilium.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.support.Json;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers clients of protocol 2026-07-28, which make no handshake and say who they are in each
 * request.
 */
final class StatelessServer {
  private static final String ROOTS = "roots";

  /** Arguments that name files, or go on with a run that may read its repository. */
  private static final List<String> READS_FILES =
      List.of("attachments", "repo", "answers", "add_expert");

  private final ToolBox tools;
  private final McpJsonMapper json;
  private @Nullable McpServer server;

  StatelessServer(ToolBox tools, McpJsonMapper json) {
    this.tools = tools;
    this.json = json;
  }

  static boolean serves(JsonNode message) {
    return message.has("id")
        && (message.at("/params/_meta").has(McpSchema.MetaKeys.PROTOCOL_VERSION)
            || message.path("method").asText().equals("server/discover"));
  }

  /** Works on the calling thread, and gives {@code send} any progress and then the response. */
  void answer(JsonNode request, Consumer<Object> send) {
    switch (server()
        .handleBlocking(
            McpTransportContext.EMPTY, json.convertValue(request, JsonRpc.JSONRPCRequest.class))
        .block()) {
      case McpTransportResponse.Result result -> send.accept(result.response());
      case McpTransportResponse.Error error -> send.accept(error.response());
      case McpTransportResponse.Streaming stream -> stream.messages().doOnNext(send).blockLast();
      case null, default -> throw new IllegalStateException("The request had no response");
    }
  }

  /** Built on first use, so that other clients do not wait for its classes. */
  private synchronized McpServer server() {
    if (server == null) {
      server =
          McpServer.builder()
              .serverInfo(
                  McpSchema.Implementation.builder("consilium", Consilium.version()).build())
              .jsonMapper(json)
              .feature(
                  ToolsFeature.ofSync(
                      new Declared(), json, ToolBox.NO_VALIDATOR, 0, McpSchema.CacheScope.PRIVATE))
              .build();
    }
    return server;
  }

  private final class Declared implements McpSyncToolRepository {
    private final List<McpSchema.Tool> all = ToolBox.declared(McpSchema.Tool.class);

    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
      return ToolsPage.of(all);
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext context, String name) {
      return all.stream()
          .filter(tool -> tool.name().equals(name))
          .findFirst()
          .map(tool -> McpSyncTool.of(tool, StatelessServer.this::call))
          .orElse(null);
    }
  }

  /**
   * The server cannot ask for the client's roots in mid-call, so a call with files is first sent
   * back for them.
   */
  private McpSyncResponse<McpSchema.CallToolOutcome> call(
      McpRequestContext context, McpSchema.CallToolRequest request) {
    JsonNode fields = Json.MAPPER.valueToTree(request);
    JsonNode roots = fields.path("inputResponses").path(ROOTS);
    if (context.clientCapabilities().supportsRoots()
        && READS_FILES.stream().anyMatch(fields.path("arguments")::hasNonNull)
        && roots.isMissingNode()) {
      return McpSyncResponse.result(
          McpSchema.InputRequiredResult.builder().listRoots(ROOTS).build());
    }
    return McpSyncResponse.streaming(
        client -> {
          Tools.Answer answer =
              tools.call(
                  request.name(),
                  new ToolCall(
                      request.arguments(),
                      () -> roots.findValuesAsText("uri").stream(),
                      (message, number) -> client.progress(number, null, message)));
          return McpSchema.CallToolResult.builder()
              .addContent(McpSchema.TextContent.builder(answer.text()).build())
              .isError(answer.isError())
              .build();
        });
  }
}
