package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.consilium.Consilium;
import dev.consilium.models.Connections;
import dev.consilium.settings.Settings;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.WithProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A provider behind a private certificate, reachable only through a proxy that wants a password.
 */
class CompanyNetworkTest extends WithProvider {
  private static final char[] PASSWORD = "test-only".toCharArray();
  @TempDir static Path keys;

  private final List<String> tunnels = new CopyOnWriteArrayList<>();
  private final AtomicBoolean providerSawProxyLogin = new AtomicBoolean();
  private HttpsServer secure;
  private ServerSocket proxy;

  @BeforeAll
  static void makeCertificate() throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-alias",
            "a",
            "-keyalg",
            "EC",
            "-dname",
            "CN=models.test",
            "-ext",
            "san=dns:models.test",
            "-keystore",
            keys.resolve("store").toString(),
            "-storepass",
            new String(PASSWORD))
        .start()
        .waitFor();
    byte[] der =
        KeyStore.getInstance(keys.resolve("store").toFile(), PASSWORD)
            .getCertificate("a")
            .getEncoded();
    Files.writeString(
        keys.resolve("root.pem"),
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(der)
            + "\n-----END CERTIFICATE-----\n");
  }

  @BeforeEach
  void startServers() throws Exception {
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(KeyStore.getInstance(keys.resolve("store").toFile(), PASSWORD), PASSWORD);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    secure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    secure.createContext(
        "/",
        exchange -> {
          providerSawProxyLogin.set(
              exchange.getRequestHeaders().containsKey("Proxy-Authorization"));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("{\"data\":[{\"id\":\"inside\"}]}".getBytes(UTF_8));
          exchange.close();
        });
    secure.start();
    proxy = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    Thread.ofVirtual().start(this::runProxy);
    environment.putAll(
        Map.of(
            "ANTHROPIC_BASE_URL",
            "https://models.test",
            "SSL_CERT_FILE",
            keys.resolve("root.pem").toString(),
            "https_proxy",
            "http://me:p%40ss@127.0.0.1:" + proxy.getLocalPort()));
  }

  private void runProxy() {
    String login = Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8));
    while (!proxy.isClosed()) {
      try (Socket client = proxy.accept();
          Socket target =
              new Socket(InetAddress.getLoopbackAddress(), secure.getAddress().getPort())) {
        String head =
            new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                .lines()
                .takeWhile(l -> !l.isEmpty())
                .collect(joining("\n"));
        tunnels.add(head);
        if (!head.contains("Basic " + login)) {
          client
              .getOutputStream()
              .write(
                  "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n"
                      .getBytes(UTF_8));
          continue;
        }
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        Thread.ofVirtual()
            .start(
                new FutureTask<>(
                    () -> target.getInputStream().transferTo(client.getOutputStream())));
        client.getInputStream().transferTo(target.getOutputStream());
      } catch (IOException _) {
        // One tunnel has ended, or the test has.
      }
    }
  }

  @AfterEach
  void stopServers() throws IOException {
    proxy.close();
    secure.stop(0);
  }

  private List<String> models() {
    try (Consilium consilium = Consilium.open(environment)) {
      return consilium.setup().models(Connections.KNOWN.named("anthropic"), Map.of());
    }
  }

  @Test
  void goesThroughTheProxyWithItsPasswordAndTrustsTheExtraRoot() {
    assertThat(models()).containsExactly("inside");
    assertThat(tunnels)
        .singleElement()
        .asString()
        .startsWith("CONNECT models.test:443")
        .doesNotContain(FakeProvider.KEYS.get("anthropic"));
    assertThat(providerSawProxyLogin).isFalse();
  }

  @Test
  void anUntrustedCertificateOrTheWrongHostSaysSo() {
    environment.put("ANTHROPIC_BASE_URL", "https://other.test");
    assertThatThrownBy(this::models).hasMessageContaining("certificate of other.test");
    environment.put("ANTHROPIC_BASE_URL", "https://models.test");
    environment.remove("SSL_CERT_FILE");
    assertThatThrownBy(this::models)
        .hasMessageContaining("certificate of models.test")
        .hasMessageContaining("SSL_CERT_FILE");
  }

  @Test
  void aFileOfRootsThatCannotBeReadIsNamed() throws IOException {
    environment.put("SSL_CERT_FILE", files.resolve("absent.pem").toString());
    assertThatThrownBy(this::models).hasMessageContainingAll("SSL_CERT_FILE", "absent.pem");
    environment.put(
        "SSL_CERT_FILE", Files.writeString(files.resolve("notes.pem"), "Ask IT.").toString());
    assertThatThrownBy(this::models).hasMessageContaining("notes.pem holds no certificate");
  }

  @Test
  void aServerOnPlainHttpLoadsNoCertificates() {
    use("anthropic");
    environment.put("SSL_CERT_FILE", files.resolve("absent.pem").toString());
    assertThat(command("ask", "Which index?").status()).isZero();
  }

  @Test
  void aProxyFailureSaysSoAndHidesThePassword() throws IOException {
    environment.put("https_proxy", "me:wrong@127.0.0.1:" + proxy.getLocalPort());
    assertThat(consult().err())
        .contains("The proxy at 127.0.0.1", "password")
        .doesNotContain("wrong");
    proxy.close();
    assertThatThrownBy(this::models).hasMessageContaining("The proxy at");
  }

  @ParameterizedTest
  @CsvSource({
    "a.corp.test,true",
    "corp.test,true",
    "notcorp.test,false",
    "10.1.2.3,true",
    "11.1.2.3,false",
    "localhost,true",
    "api.test,true"
  })
  void noProxyExemptsDomainsAndRanges(String host, boolean direct) {
    environment.put("NO_PROXY", ".corp.test, 10.0.0.0/8,api.test:443");
    assertThat(
            new Proxies(Settings.load(environment))
                .describe(URI.create("https://" + host))
                .isEmpty())
        .isEqualTo(direct);
  }
}
