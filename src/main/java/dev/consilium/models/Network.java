package dev.consilium.models;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The application's only way onto the network. It never follows a redirect by itself. */
public final class Network implements AutoCloseable {
  private @Nullable HttpClient client;

  /** Returns once the response's headers have arrived. */
  public HttpResponse<InputStream> send(HttpRequest.Builder request, URI uri)
      throws IOException, InterruptedException {
    // Many self-hosted servers mishandle the upgrade to HTTP/2 without TLS.
    if (!uri.getScheme().equalsIgnoreCase("https")) {
      request.version(HttpClient.Version.HTTP_1_1);
    }
    return client().send(request.uri(uri).build(), HttpResponse.BodyHandlers.ofInputStream());
  }

  private synchronized HttpClient client() {
    if (client == null) {
      client = HttpClient.newBuilder().connectTimeout(Duration.ofSeconds(15)).build();
    }
    return client;
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.shutdownNow();
    }
  }
}
