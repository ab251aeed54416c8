package dev.consilium.models.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.consilium.models.http.Network;
import dev.consilium.models.http.WatchedStream;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Json;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Lists and downloads files on Hugging Face, resuming where it can and checking what it gets. */
final class Hub {
  /** {@code hash} is a SHA-256 for a large file, and Git's SHA-1 of the blob for a small one. */
  record RemoteFile(String path, long size, String hash) {}

  private static final Duration SILENCE = Duration.ofMinutes(2);
  private static final Pattern NEXT_PAGE = Pattern.compile("<([^>\\s]+)>;\\s*rel=\"?next");
  private static final int MOST_PAGES = 100;
  private static final int MOST_REDIRECTS = 5;

  private final Settings settings;
  private final Network network;
  private final URI root;

  Hub(String address, Settings settings, Network network) {
    this.settings = settings;
    this.network = network;
    root = URI.create(StringUtils.stripEnd(address, "/"));
  }

  /** Every file, in any folder and on any page of the hub's list. */
  List<RemoteFile> list(String repository) throws IOException, InterruptedException {
    List<RemoteFile> files = new ArrayList<>();
    Optional<URI> page =
        Optional.of(URI.create(root + "/api/models/" + repository + "/tree/main?recursive=true"));
    for (int pages = 0; page.isPresent() && pages < MOST_PAGES; pages++) {
      HttpResponse<InputStream> response = get(page.get(), 0, repository);
      try (InputStream body = new WatchedStream(response.body(), SILENCE)) {
        Json.MAPPER
            .readTree(body)
            .valueStream()
            .filter(remote -> remote.path("type").asText().equals("file"))
            .map(
                e ->
                    new RemoteFile(
                        e.path("path").asText(),
                        e.path("size").asLong(),
                        e.path("lfs").path("oid").asText(e.path("oid").asText())))
            .forEach(files::add);
      }
      page =
          response.headers().allValues("Link").stream()
              .flatMap(links -> NEXT_PAGE.matcher(links).results())
              .findFirst()
              .map(next -> response.uri().resolve(next.group(1)));
    }
    return files;
  }

  /** Fills {@code file}, keeping whatever an earlier attempt left in it. */
  void download(String repository, RemoteFile remote, Path file, LongConsumer progress)
      throws IOException {
    RetryPolicy<Void> onBreak =
        RetryPolicy.<Void>builder()
            .handle(IOException.class)
            .withMaxRetries(4)
            .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(10))
            .build();
    try {
      Failsafe.with(List.of(onBreak)).run(() -> fetchRest(repository, remote, file, progress));
    } catch (FailsafeException e) {
      throw new IOException(ExceptionUtils.getRootCause(e).getMessage(), e);
    }
    if (!hash(remote, file).equalsIgnoreCase(remote.hash())) {
      Files.delete(file);
      throw new InputException(
          "The download of "
              + remote.path()
              + " does not match its checksum, and was discarded: try again.");
    }
  }

  private void fetchRest(String repository, RemoteFile remote, Path file, LongConsumer progress)
      throws IOException, InterruptedException {
    long have = Files.exists(file) ? Files.size(file) : 0;
    if (have >= remote.size()) {
      return;
    }
    String path =
        "/"
            + repository
            + "/resolve/main/"
            + URLEncoder.encode(remote.path(), UTF_8).replace("+", "%20").replace("%2F", "/");
    HttpResponse<InputStream> response = get(URI.create(root + path), have, repository);
    boolean resumed = response.statusCode() == 206;
    try (InputStream body = new WatchedStream(response.body(), SILENCE);
        OutputStream out = new FileOutputStream(file.toFile(), resumed)) {
      byte[] buffer = new byte[1 << 16];
      have = resumed ? have : 0;
      for (int count; have <= remote.size() && (count = body.read(buffer)) >= 0; ) {
        out.write(buffer, 0, count);
        have += count;
        progress.accept(have);
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    }
    if (have < remote.size()) {
      throw new EOFException("the connection closed early");
    }
  }

  private HttpResponse<InputStream> get(URI address, long from, String repository)
      throws IOException, InterruptedException {
    URI uri = address;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      HttpRequest.Builder request = HttpRequest.newBuilder().timeout(SILENCE);
      if (from > 0) {
        request.header("Range", "bytes=" + from + "-");
      }
      // Large files are served from another host, which must not see the token.
      if (root.getAuthority().equals(uri.getAuthority())
          && root.getScheme().equals(uri.getScheme())) {
        settings
            .find(Setting.HUB_TOKEN)
            .ifPresent(token -> request.header("Authorization", "Bearer " + token));
      }
      HttpResponse<InputStream> response = network.send(request, uri);
      int status = response.statusCode();
      if (status / 100 == 2) {
        return response;
      }
      response.body().close();
      if (status == 401 || status == 403 || status == 404) {
        throw new NotServedException(
            "%s does not serve %s (HTTP %d): check the name, or set %s if it is gated."
                .formatted(root.getHost(), repository, status, Setting.HUB_TOKEN),
            null);
      }
      uri =
          uri.resolve(
              response
                  .headers()
                  .firstValue("Location")
                  .orElseThrow(() -> new IOException("HTTP " + status)));
    }
    throw new IOException("too many redirects");
  }

  private static String hash(RemoteFile remote, Path file) throws IOException {
    boolean large = remote.hash().length() == 64;
    MessageDigest digest =
        large
            ? DigestUtils.getSha256Digest()
            : DigestUtils.updateDigest(DigestUtils.getSha1Digest(), "blob " + remote.size() + "\0");
    return HexFormat.of().formatHex(DigestUtils.digest(digest, file));
  }
}
