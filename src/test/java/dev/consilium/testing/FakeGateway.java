package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.consilium.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A loopback server with one service's habits: what it lists, what it refuses and how it replies.
 * JSON is written with single quotes.
 */
public final class FakeGateway implements AutoCloseable {
  public static final String KEY = "gw-7Hq2Lx9Vb4Nc8Zt1Kd";

  /** Every reply reports these counts, unless its own say otherwise. */
  public static final String USAGE = "'prompt_tokens':1000,'completion_tokens':200";

  private record Refusal(Predicate<Asked> when, int status, Function<Asked, String> error) {}

  private final HttpServer server;
  private final Map<String, Function<JsonNode, String>> pages = new ConcurrentHashMap<>();
  private final List<Refusal> refusals = new CopyOnWriteArrayList<>();
  private final List<Asked> seen = new CopyOnWriteArrayList<>();
  private final List<Asked> accepted = new CopyOnWriteArrayList<>();
  private final List<Asked> refused = new CopyOnWriteArrayList<>();
  private volatile Predicate<Asked> admits = _ -> true;
  private volatile BiFunction<Asked, String, String> reply =
      (_, text) -> streamed(content(text), USAGE);

  public FakeGateway() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(Thread.ofVirtual()::start);
    server.createContext("/", this::serve);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public void wantsKey() {
    admits(request -> ("Bearer " + KEY).equals(request.headers().get("authorization")));
  }

  /** Anything else gets a 401. */
  public void admits(Predicate<Asked> credentials) {
    admits = credentials;
  }

  /** {@code models} are the entries of an OpenAI-shaped list at {@code root}. */
  public void lists(String root, String... models) {
    page(root + "/models", _ -> "{'data':[" + String.join(",", models) + "]}");
  }

  public void page(String path, Function<JsonNode, String> byBody) {
    pages.put(path, byBody);
  }

  public void refuses(Predicate<Asked> when, int status, String message) {
    refuses(when, status, _ -> message);
  }

  public void refuses(Predicate<Asked> when, int status, Function<Asked, String> message) {
    refusals.add(new Refusal(when, status, message));
  }

  /** From the request and the text that a model would say to it, the body of the response. */
  public void replies(BiFunction<Asked, String, String> body) {
    reply = body;
  }

  /** Every request, lists included. */
  public List<Asked> seen() {
    return List.copyOf(seen);
  }

  public List<Asked> accepted() {
    return List.copyOf(accepted);
  }

  public List<Asked> refused() {
    return List.copyOf(refused);
  }

  /** A string for {@link #json}, whose quotes it leaves alone. */
  public static String quoted(String text) {
    return Json.write(text).replace("'", "\\u0027");
  }

  public static String content(String text) {
    return "'content':" + quoted(text);
  }

  public static String json(String text) {
    return text.replace('\'', '"');
  }

  public static String event(String fields) {
    return "data: " + json("{" + fields + "}") + "\n\n";
  }

  public static String delta(String fields) {
    return event("'choices':[{'delta':{" + fields + "}}]");
  }

  public static String streamed(String delta, String usage) {
    return delta(delta) + ending("stop", usage);
  }

  public static String ending(String reason, String usage) {
    return event("'choices':[{'delta':{},'finish_reason':'" + reason + "'}]")
        + event("'choices':[],'usage':{" + usage + "}")
        + "data: [DONE]\n\n";
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Asked request = read(exchange);
      seen.add(request);
      Function<JsonNode, String> page = pages.get(exchange.getRequestURI().getPath());
      Optional<Refusal> refusal =
          refusals.stream()
              .filter(each -> request.body().has("messages") && each.when().test(request))
              .findFirst();
      if (!admits.test(request)) {
        send(exchange, 401, error("Invalid key"));
      } else if (page != null) {
        send(exchange, 200, json(page.apply(request.body())));
      } else if (!request.body().has("messages") && !request.body().has("contents")) {
        send(exchange, 404, error("Not found"));
      } else if (refusal.isPresent()) {
        refused.add(request);
        send(exchange, refusal.get().status(), error(refusal.get().error().apply(request)));
      } else {
        accepted.add(request);
        send(exchange, 200, reply.apply(request, said(request)));
      }
    }
  }

  private static String said(Asked request) {
    return request.step().equals("check")
        ? Replies.json(Replies.reply("It works."))
        : Replies.usual(request);
  }

  private static Asked read(HttpExchange exchange) throws IOException {
    Map<String, String> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) ->
                headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
    return Asked.of(
        "", exchange.getRequestURI().toString(), headers, exchange.getRequestBody().readAllBytes());
  }

  private static String error(String message) {
    return json("{'error':{'message':" + quoted(message) + "}}");
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
