package dev.consilium.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.Consilium;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.NoProviderException;
import dev.consilium.support.Controls;
import dev.consilium.support.Fix;
import dev.consilium.support.FixableException;
import dev.consilium.support.Json;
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
          tool, (client, request) -> answer(tools, tool, new ToolCall(client, request)));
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
      answer =
          new Tools.Answer(NoProviderException.CODE + ": " + e.explain(ToolServer::wording), true);
    } catch (FixableException e) {
      answer = new Tools.Answer(e.explain(ToolServer::wording), true);
    } catch (InterruptedException _) {
      answer = new Tools.Answer("Cancelled.", true);
    } catch (RuntimeException e) {
      if (!(e instanceof ModelFailure)) {
        LOG.error("{} failed", tool.name(), e);
      }
      answer = new Tools.Answer(requireNonNullElse(e.getMessage(), e.toString()), true);
    }
    return McpSchema.CallToolResult.builder()
        .addTextContent(Controls.removed(answer.text()))
        .isError(answer.isError())
        .build();
  }

  /** A client has no flags, so what no tool can do is left to its user. */
  private static String wording(Fix fix) {
    return switch (fix) {
      case LIST_SESSIONS -> "Call consult_result with no id to see what is stored.";
      case LIST_EXPERTS -> "The user can see them all with: consult --list-experts";
      case SET_UP_PROVIDER, DOWNLOAD_MODEL ->
          "The user can get the local model with: consult ask --provider local QUESTION";
      case RAISE_CAP, RETRY_SEAT, CHOOSE_PROVIDER, CHOOSE_TEAM_OR_PROVIDER -> "";
    };
  }
}
