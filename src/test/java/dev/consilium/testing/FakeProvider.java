package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.support.Json;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** A loopback server that speaks as all four hosted providers, following a test's script. */
public final class FakeProvider implements AutoCloseable {
  public static final Map<String, String> KEYS =
      Map.of(
          "anthropic",
          "test-anthropic-key-1",
          "openai",
          "test-openai-key-2",
          "google",
          "test-google-key-3");

  private record Rule(Predicate<Asked> matches, AtomicInteger left, Function<Asked, Act> act) {}

  private final ServerSocket server;
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final Map<String, Act> listings = new ConcurrentHashMap<>();
  private final AtomicInteger open = new AtomicInteger();
  private volatile Duration pace = Duration.ZERO;

  public FakeProvider() {
    try {
      server = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofVirtual().start(this::accept);
  }

  public String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** A complete, changeable environment with the named providers set up. */
  public Map<String, String> environment(Path home, String... providers) {
    Map<String, String> values =
        new HashMap<>(
            Map.of(
                "CONSULT_HOME",
                home.toString(),
                "HOME",
                home.toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "CONSULT_RETRY_SECONDS",
                "0.002"));
    for (String id : providers) {
      Connection provider = Connections.KNOWN.named(id);
      values.put(
          provider.urlSetting().name(), url() + "/" + id + (id.equals("openai") ? "/v1" : ""));
      if (provider.takesKey()) {
        values.put(provider.keySetting().name(), KEYS.get(id));
      }
    }
    return values;
  }

  /** The latest rule that matches is the one that applies. */
  public void on(Predicate<Asked> matches, Function<Asked, Act> act) {
    times(Integer.MAX_VALUE, matches, act);
  }

  public void on(String step, Function<Asked, String> text) {
    on(request -> request.step().equals(step), request -> Act.say(text.apply(request)));
  }

  /**
   * Answers none of a step's calls until {@code count} are open, and drops them if that never
   * comes.
   */
  public void gathers(String step, int count) {
    CountDownLatch together = new CountDownLatch(count);
    on(
        step,
        request -> {
          together.countDown();
          await().atMost(Duration.ofSeconds(30)).until(() -> together.getCount() == 0);
          return Replies.usual(request);
        });
  }

  /** Holds back the usual reply to the next call of a step, until the result is completed. */
  public CompletableFuture<Void> holds(String step) {
    CompletableFuture<Void> go = new CompletableFuture<>();
    times(
        1,
        request -> request.step().equals(step),
        request -> go.thenApply(_ -> Act.say(Replies.usual(request))).join());
    return go;
  }

  /** Every call of a step meets the fault with this name. */
  public void fails(String step, String fault) {
    on(request -> request.step().equals(step), _ -> Faults.ALL.get(fault));
  }

  /** Waits until a step has been asked for {@code count} times. */
  public void awaits(String step, int count) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(30))
        .until(() -> asked(step).size() >= count);
  }

  /** The step of each call, in order of arrival. */
  public List<String> steps() {
    return asked.stream().map(Asked::step).toList();
  }

  public void times(int times, Predicate<Asked> matches, Function<Asked, Act> act) {
    rules.addFirst(new Rule(matches, new AtomicInteger(times), act));
  }

  /** Answers {@code models}, {@code tags} or {@code show} with these fields, in single quotes. */
  public void lists(String endpoint, int status, String fields) {
    listings.put(endpoint, new Act.Fail(status, WireFormat.line(fields), Map.of()));
  }

  public void forgetRequests() {
    asked.clear();
  }

  public void forgetRules() {
    rules.clear();
  }

  /** The pause before each piece of 16 characters. */
  public void pace(Duration pause) {
    pace = pause;
  }

  /** Model calls in order of arrival; listings are not among them. */
  public List<Asked> asked() {
    return List.copyOf(asked);
  }

  public List<Asked> asked(String step) {
    return asked.stream().filter(request -> request.step().equals(step)).toList();
  }

  public int openConnections() {
    return open.get();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = server.accept();
        open.incrementAndGet();
        Thread.ofVirtual().start(() -> serve(socket));
      }
    } catch (IOException _) {
      // Closed by the test.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      OutputStream out = socket.getOutputStream();
      Asked request = read(in);
      String key = KEYS.get(request.provider());
      boolean sentKey =
          Stream.of("x-api-key", "authorization", "x-goog-api-key")
              .anyMatch(request.headers()::containsKey);
      if (sentKey
          && request.headers().values().stream()
              .noneMatch(value -> key != null && value.endsWith(key))) {
        perform(Act.fail(401, "invalid key"), request, in, out);
      } else if (request.path().matches(".*(/models(\\?.*)?|/api/tags|/api/show)")) {
        perform(
            listings.getOrDefault(
                StringUtils.substringAfterLast(request.path(), "/"),
                new Act.Fail(
                    200, WireFormat.listing(request.provider(), request.path()), Map.of())),
            request,
            in,
            out);
      } else {
        asked.add(request);
        perform(decide(request), request, in, out);
      }
    } catch (IOException _) {
      // The client hung up.
    } finally {
      open.decrementAndGet();
    }
  }

  private Act decide(Asked request) {
    for (Rule rule : rules) {
      if (rule.matches().test(request) && rule.left().getAndDecrement() > 0) {
        return rule.act().apply(request);
      }
    }
    return Act.say(Replies.usual(request));
  }

  private static Asked read(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.length() < 4 || !head.substring(head.length() - 4).equals("\r\n\r\n")) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    List<String> lines = head.toString().strip().lines().toList();
    Map<String, String> headers = new HashMap<>();
    lines.stream()
        .skip(1)
        .forEach(
            line ->
                headers.put(
                    StringUtils.substringBefore(line, ":").toLowerCase(Locale.ROOT),
                    StringUtils.substringAfter(line, ":").strip()));
    // A request through a proxy names the host too.
    String path =
        StringUtils.substringBetween(lines.getFirst(), " ").replaceFirst("^http://[^/]+", "");
    int length = Integer.parseInt(headers.getOrDefault("content-length", "0"));
    return asked(StringUtils.substringBetween(path, "/"), path, headers, in.readNBytes(length));
  }

  static Asked asked(String provider, String path, Map<String, String> headers, byte[] bytes) {
    JsonNode body = Json.treeOrMissing(new String(bytes, UTF_8));
    String prompt =
        Stream.of("systemInstruction", "system", "messages", "contents")
            .flatMap(field -> texts("", body.path(field)))
            .collect(joining("\n"));
    return new Asked(provider, path, headers, body, prompt);
  }

  private static Stream<String> texts(String name, JsonNode node) {
    if (node.isTextual()) {
      return name.equals("text") || name.equals("content")
          ? Stream.of(node.asText())
          : Stream.empty();
    }
    return node.isArray()
        ? node.valueStream().flatMap(child -> texts(name, child))
        : node.propertyStream().flatMap(field -> texts(field.getKey(), field.getValue()));
  }

  private void perform(Act act, Asked request, InputStream in, OutputStream out)
      throws IOException {
    switch (act) {
      case Act.Hang _ -> in.transferTo(OutputStream.nullOutputStream());
      case Act.Fail fail -> {
        StringBuilder headers = new StringBuilder();
        fail.headers()
            .forEach(
                (name, value) -> headers.append(name).append(": ").append(value).append("\r\n"));
        out.write(
            "HTTP/1.1 %d X\r\nConnection: close\r\n%sContent-Length: %d\r\n\r\n%s"
                .formatted(fail.status(), headers, fail.body().getBytes(UTF_8).length, fail.body())
                .getBytes(UTF_8));
      }
      case Act.Say say -> stream(say, request.provider(), in, out);
    }
  }

  private void stream(Act.Say say, String provider, InputStream in, OutputStream out)
      throws IOException {
    out.write(
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
            .getBytes(UTF_8));
    chunk(out, WireFormat.opening(provider, say.usage()));
    LockSupport.parkNanos(say.silence().toNanos());
    for (MatchResult piece :
        Pattern.compile("(?s).{1,16}").matcher(say.text()).results().toList()) {
      LockSupport.parkNanos(pace.toNanos());
      chunk(out, WireFormat.piece(provider, piece.group()));
    }
    switch (say.ending()) {
      case FINISH, LENGTH, REFUSAL ->
          chunk(out, WireFormat.closing(provider, say.ending(), say.usage()));
      case STREAM_ERROR -> chunk(out, WireFormat.error(provider));
      case STALL -> in.transferTo(OutputStream.nullOutputStream());
      case CUT -> {}
      case DROP -> {
        return;
      }
    }
    out.write("0\r\n\r\n".getBytes(UTF_8));
  }

  private static void chunk(OutputStream out, String text) throws IOException {
    if (!text.isEmpty()) {
      out.write("%x\r\n%s\r\n".formatted(text.getBytes(UTF_8).length, text).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(server);
  }
}
