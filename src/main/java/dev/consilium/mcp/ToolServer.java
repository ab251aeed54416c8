package dev.consilium.mcp;

import dev.consilium.Consilium;
import dev.consilium.support.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.Stream;

/**
 * The MCP front end: it serves clients that begin with a handshake, and hands the rest to {@link
 * StatelessServer}.
 */
public final class ToolServer {

  private ToolServer() {}

  /** Serves one client until it closes its end. */
  public static void serve(Consilium consilium, InputStream in, OutputStream out)
      throws IOException {
    McpJsonMapper json = new JacksonMcpJsonMapper(Json.MAPPER);
    ToolBox tools = new ToolBox(new Tools(consilium));
    StdioTransport transport = new StdioTransport(json, out, new StatelessServer(tools, json));
    var server =
        McpServer.sync(transport)
            .serverInfo("consilium", Consilium.version())
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .jsonMapper(json)
            .validateToolInputs(false)
            .jsonSchemaValidator(ToolBox.NO_VALIDATOR)
            .immediateExecution(true);
    for (McpSchema.Tool tool : ToolBox.declared(McpSchema.Tool.class)) {
      server.toolCall(tool, (client, request) -> answer(tools, client, request));
    }
    server.build();
    transport.serve(in);
  }

  private static McpSchema.CallToolResult answer(
      ToolBox tools, McpSyncServerExchange client, McpSchema.CallToolRequest request) {
    Object token = request.progressToken();
    Tools.Answer answer =
        tools.call(
            request.name(),
            new ToolCall(
                request.arguments(),
                () -> roots(client),
                (message, number) -> {
                  if (token != null) {
                    client.progressNotification(
                        McpSchema.ProgressNotification.builder(token, number)
                            .message(message)
                            .build());
                  }
                }));
    return McpSchema.CallToolResult.builder()
        .addTextContent(answer.text())
        .isError(answer.isError())
        .build();
  }

  private static Stream<String> roots(McpSyncServerExchange client) {
    McpSchema.ClientCapabilities capabilities = client.getClientCapabilities();
    return capabilities == null || capabilities.roots() == null
        ? Stream.empty()
        : client.listRoots().roots().stream().map(McpSchema.Root::uri);
  }
}
