package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The application's only way onto the network. It never follows a redirect by itself. */
public final class Network implements AutoCloseable {
  static {
    // Java reads both once, when its networking starts. The second allows a proxy password for
    // HTTPS.
    System.getProperties().putIfAbsent("java.net.useSystemProxies", "true");
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  private final Settings settings;
  private final Proxies proxies;

  /** By whether they speak TLS, so that a local server never pays for loading certificates. */
  private final Map<Boolean, HttpClient> clients = new HashMap<>();

  public Network(Settings settings) {
    this.settings = settings;
    proxies = new Proxies(settings);
  }

  /**
   * Returns once the response's headers have arrived.
   *
   * @throws ModelFailure if a proxy or a certificate is what stands in the way
   */
  public HttpResponse<InputStream> send(HttpRequest.Builder request, URI uri)
      throws IOException, InterruptedException {
    boolean secure = uri.getScheme().equalsIgnoreCase("https");
    // Many self-hosted servers mishandle the upgrade to HTTP/2 without TLS.
    if (!secure) {
      request.version(HttpClient.Version.HTTP_1_1);
    }
    proxies.authorization(uri).ifPresent(login -> request.setHeader("Proxy-Authorization", login));
    Optional<String> proxy = proxies.describe(uri);
    try {
      HttpResponse<InputStream> response =
          client(secure).send(request.uri(uri).build(), HttpResponse.BodyHandlers.ofInputStream());
      if (response.statusCode() == 407) {
        IOUtils.closeQuietly(response.body());
        throw proxyFailure(proxy.orElse(uri.getHost()), uri, "it wants a user name and password");
      }
      return response;
    } catch (IOException e) {
      String cause =
          requireNonNullElse(ExceptionUtils.getRootCause(e).getMessage(), "no connection");
      if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
        throw new ModelFailure(
            Fault.CERTIFICATE,
            "The certificate of %s is not trusted (%s). If your network inspects traffic, point %s at its root certificate."
                .formatted(uri.getHost(), Words.excerpt(cause, 160), Setting.CERTIFICATES));
      }
      boolean noTunnel =
          e instanceof ConnectException
              || e instanceof HttpConnectTimeoutException
              || cause.startsWith("Tunnel failed");
      if (proxy.isPresent() && noTunnel) {
        throw proxyFailure(proxy.get(), uri, cause);
      }
      throw e;
    }
  }

  private static ModelFailure proxyFailure(String proxy, URI uri, String cause) {
    return new ModelFailure(
        Fault.PROXY,
        "The proxy at %s did not let the request to %s through (%s). Check HTTPS_PROXY, its credentials and NO_PROXY."
            .formatted(proxy, uri.getHost(), cause));
  }

  private synchronized HttpClient client(boolean secure) {
    return clients.computeIfAbsent(
        secure,
        _ ->
            HttpClient.newBuilder()
                .connectTimeout(Duration.ofSeconds(15))
                .proxy(proxies)
                .sslContext(secure ? Trust.roots(settings) : Trust.nobody())
                .build());
  }

  @Override
  public synchronized void close() {
    clients.values().forEach(HttpClient::shutdownNow);
  }
}
