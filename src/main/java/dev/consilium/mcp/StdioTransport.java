package dev.consilium.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's session over a pair of streams. Unlike the SDK's own transport it gives each
 * tool call a thread that a cancellation interrupts, survives a malformed line, and says when the
 * client has gone.
 */
final class StdioTransport implements McpServerTransportProvider, McpServerTransport {
  private static final Logger LOG = LoggerFactory.getLogger(StdioTransport.class);
  private static final String PARSE_ERROR =
      "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"Not a JSON-RPC message\"}}";

  private final McpJsonMapper json;
  private final PrintStream out;
  private final StatelessServer stateless;
  private final Map<String, Thread> calls = new ConcurrentHashMap<>();
  private final Set<Thread> cancelled = ConcurrentHashMap.newKeySet();
  private @Nullable McpServerSession session;

  StdioTransport(McpJsonMapper json, OutputStream out, StatelessServer stateless) {
    this.stateless = stateless;
    this.json = json;
    this.out = new PrintStream(out, true, UTF_8);
  }

  /** Returns when the client closes its end, which cancels whatever it was waiting for. */
  void serve(InputStream in) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      try {
        JsonNode message = Json.treeOrMissing(line);
        if (StatelessServer.serves(message)) {
          start(message.path("id").asText(), () -> answerStateless(message));
        } else if (!line.isBlank()) {
          dispatch(McpSchema.deserializeJsonRpcMessage(json, line));
        }
      } catch (IOException | RuntimeException _) {
        out.print(PARSE_ERROR + "\n");
      }
    }
    calls.values().forEach(this::cancel);
  }

  private void dispatch(McpSchema.JSONRPCMessage message) {
    if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")) {
      Optional.ofNullable(
              calls.get(Json.MAPPER.valueToTree(notice.params()).path("requestId").asText()))
          .ifPresent(this::cancel);
    } else if (message instanceof McpSchema.JSONRPCRequest request
        && request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
      start(String.valueOf(request.id()), () -> handle(request));
    } else {
      handle(message);
    }
  }

  private void start(String id, Runnable work) {
    Thread call =
        Thread.ofVirtual()
            .name("mcp-call")
            .unstarted(
                () -> {
                  work.run();
                  calls.remove(id);
                  cancelled.remove(Thread.currentThread());
                });
    calls.put(id, call);
    call.start();
  }

  private void answerStateless(JsonNode request) {
    try {
      stateless.answer(request, this::write);
    } catch (RuntimeException _) {
      if (!cancelled.contains(Thread.currentThread())) {
        out.print(PARSE_ERROR + "\n");
      }
    }
  }

  /** The protocol wants no answer to a cancelled request. */
  private void write(Object message) {
    if (!cancelled.contains(Thread.currentThread())) {
      try {
        out.print(json.writeValueAsString(message) + "\n");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void handle(McpSchema.JSONRPCMessage message) {
    var _ =
        requireNonNull(session)
            .handle(message)
            .subscribe(_ -> {}, error -> LOG.warn("An MCP message failed: {}", error.getClass()));
  }

  private void cancel(Thread call) {
    cancelled.add(call);
    call.interrupt();
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.fromRunnable(() -> write(message));
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(this);
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return json.convertValue(data, type);
  }

  @Override
  public List<String> protocolVersions() {
    return McpServerTransportProvider.super.protocolVersions();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  @Override
  public void close() {}
}
