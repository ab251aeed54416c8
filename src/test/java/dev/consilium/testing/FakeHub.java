package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.consilium.models.embedded.LocalModel;
import dev.consilium.models.embedded.SmolLmImport;
import dev.consilium.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;

/** A loopback model hub with one repository, whose file is served from a second port. */
public final class FakeHub implements AutoCloseable {
  public static final String REPOSITORY = "owner/model-GGUF";

  public final byte[] weights = new byte[300_000];
  public final List<String> ranges = new CopyOnWriteArrayList<>();
  public final AtomicInteger breaks = new AtomicInteger();
  public volatile boolean corrupt;
  public volatile boolean storageSawToken;

  /** The Authorization header of each request to the hub for the file. */
  public final List<String> authorizations = new CopyOnWriteArrayList<>();

  private final HttpServer hub = server();
  private final HttpServer storage = server();

  public FakeHub() throws Exception {
    new Random(1).nextBytes(weights);
    String sha = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(weights));
    // The usual build is in a folder, on the list's second page.
    hub.createContext(
        "/api/models/" + REPOSITORY + "/tree/main",
        exchange -> {
          String query = requireNonNullElse(exchange.getRequestURI().getQuery(), "");
          if (query.equals("recursive=true")) {
            exchange
                .getResponseHeaders()
                .add("Link", "<" + url() + exchange.getRequestURI() + "&cursor=2>; rel=\"next\"");
          }
          list(
              exchange,
              sha,
              query.endsWith("cursor=2")
                  ? List.of("builds/m-Q4_K_M.gguf")
                  : List.of("m-F16.gguf", "README.md"));
        });
    hub.createContext(
        "/api/models/" + LocalModel.MEDIUM.name() + "/tree/main",
        exchange -> list(exchange, sha, SmolLmImport.FILES));
    hub.createContext(
        "/" + REPOSITORY + "/resolve/main/builds/m-Q4_K_M.gguf",
        exchange -> {
          authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange
              .getResponseHeaders()
              .add("Location", "http://127.0.0.1:" + storage.getAddress().getPort() + "/blob");
          send(exchange, 302, new byte[1], 1);
        });
    storage.createContext("/blob", this::serveWeights);
  }

  private void list(HttpExchange exchange, String sha, List<String> paths) throws IOException {
    byte[] listing =
        Json.write(
                paths.stream()
                    .map(
                        name ->
                            Map.of(
                                "type",
                                "file",
                                "path",
                                name,
                                "size",
                                weights.length,
                                "lfs",
                                Map.of("oid", sha)))
                    .toList())
            .getBytes(UTF_8);
    send(exchange, 200, listing, listing.length);
  }

  private void serveWeights(HttpExchange exchange) throws IOException {
    storageSawToken |= exchange.getRequestHeaders().containsKey("Authorization");
    String range = requireNonNullElse(exchange.getRequestHeaders().getFirst("Range"), "bytes=0-");
    ranges.add(range);
    byte[] rest =
        Arrays.copyOfRange(weights, Integer.parseInt(StringUtils.getDigits(range)), weights.length);
    rest[0] ^= (byte) (corrupt ? 1 : 0);
    send(
        exchange,
        rest.length == weights.length ? 200 : 206,
        rest,
        breaks.getAndDecrement() > 0 ? rest.length / 2 : rest.length);
  }

  private static void send(HttpExchange exchange, int status, byte[] body, int bytesBeforeClosing)
      throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body, 0, bytesBeforeClosing);
      exchange.getResponseBody().flush();
      // A client drops what it has buffered when the connection breaks.
      LockSupport.parkNanos(bytesBeforeClosing < body.length ? 300_000_000 : 0);
    }
  }

  private static HttpServer server() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
    return server;
  }

  public String url() {
    return "http://127.0.0.1:" + hub.getAddress().getPort();
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
  }
}
