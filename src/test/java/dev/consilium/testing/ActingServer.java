package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A loopback HTTP server that performs an {@link Act} for each request. It works on sockets, since
 * the JDK's server cannot tell when a silent client hangs up.
 */
final class ActingServer implements AutoCloseable {
  private final Function<Asked, Act> script;
  private final ServerSocket server;
  private final AtomicInteger open = new AtomicInteger();
  private volatile Duration pace = Duration.ZERO;

  ActingServer(Function<Asked, Act> script) {
    this.script = script;
    try {
      server = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofVirtual().start(this::accept);
  }

  String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  void pace(Duration pause) {
    pace = pause;
  }

  int openConnections() {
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
      Asked request = read(in);
      perform(script.apply(request), request, in, socket.getOutputStream());
    } catch (IOException _) {
      // The client hung up.
    } finally {
      open.decrementAndGet();
    }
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
    return Asked.of(StringUtils.substringBetween(path, "/"), path, headers, in.readNBytes(length));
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
