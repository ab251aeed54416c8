package dev.consilium.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.Consilium;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.NoProviderException;
import dev.consilium.support.Controls;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.consilium.support.LimitException;
import dev.consilium.support.Resources;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The MCP front end: declares the tools of {@code tools.json} and turns failures into tool errors.
 */
public final class ToolServer {
  private static final Logger LOG = LoggerFactory.getLogger(ToolServer.class);

  private ToolServer() {}

  /** Serves one client until it closes its end. */
  public static void serve(Consilium consilium, InputStream in, OutputStream out)
      throws IOException {
    McpJsonMapper json = new JacksonMcpJsonMapper(Json.MAPPER);
    StdioTransport transport = new StdioTransport(json, out);
    var server =
        McpServer.sync(transport)
            .serverInfo("consilium", Consilium.version())
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .jsonMapper(json)
            // The tools check their own arguments, in better words, and loading a validator would
            // double the start-up.
            .validateToolInputs(false)
            .jsonSchemaValidator((_, _) -> JsonSchemaValidator.ValidationResponse.asValid(""))
            .immediateExecution(true);
    Tools tools = new Tools(consilium);
    for (McpSchema.Tool tool :
        Json.read(Resources.text(ToolServer.class, "tools.json"), McpSchema.Tool[].class)) {
      server.toolCall(
          tool, (exchange, request) -> answer(tools, tool, new ToolCall(exchange, request)));
    }
    server.build();
    transport.serve(in);
  }

  private static McpSchema.CallToolResult answer(Tools tools, McpSchema.Tool tool, ToolCall call) {
    Tools.Answer answer;
    try {
      call.requireKnownArguments(tool);
      answer = tools.call(tool.name(), call);
    } catch (NoProviderException e) {
      answer = new Tools.Answer(NoProviderException.CODE + ": " + e.getMessage(), true);
    } catch (InterruptedException _) {
      answer = new Tools.Answer("Cancelled.", true);
    } catch (RuntimeException e) {
      if (!(e instanceof InputException
          || e instanceof LimitException
          || e instanceof ModelFailure)) {
        LOG.error("{} failed", tool.name(), e);
      }
      answer = new Tools.Answer(requireNonNullElse(e.getMessage(), e.toString()), true);
    }
    return McpSchema.CallToolResult.builder()
        .addTextContent(Controls.removed(answer.text()))
        .isError(answer.isError())
        .build();
  }
}
