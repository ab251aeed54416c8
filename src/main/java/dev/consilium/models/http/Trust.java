package dev.consilium.models.http;

import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Trusts Java's roots, the operating system's, and those in {@code SSL_CERT_FILE}. */
final class Trust implements X509TrustManager {
  private static final List<String> SYSTEM_STORES =
      List.of("Windows-ROOT", "KeychainStore", "KeychainStore-ROOT");
  private static final List<String> SYSTEM_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem");

  private final Optional<String> extraFile;
  private @Nullable X509TrustManager roots;

  private Trust(Settings settings) {
    extraFile = settings.find(Setting.CERTIFICATES);
  }

  static SSLContext context(Settings settings) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      // Java wraps a plain trust manager in its own check of the host's name.
      context.init(null, new TrustManager[] {new Trust(settings)}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    roots().checkServerTrusted(chain, authType);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw new CertificateException("Consilium is never a server");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return roots == null ? new X509Certificate[0] : roots.getAcceptedIssuers();
  }

  /** Read on the first handshake, so that a local server never pays for it. */
  private synchronized X509TrustManager roots() throws CertificateException {
    if (roots == null) {
      try {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (Certificate certificate : certificates()) {
          store.setCertificateEntry("root-" + store.size(), certificate);
        }
        roots = manager(store);
      } catch (GeneralSecurityException | IOException e) {
        throw new CertificateException(
            "SSL_CERT_FILE or the system's certificates could not be read: " + e.getMessage());
      }
    }
    return roots;
  }

  private Set<Certificate> certificates() throws GeneralSecurityException, IOException {
    Set<Certificate> all = new HashSet<>(List.of(manager(null).getAcceptedIssuers()));
    for (String type : SYSTEM_STORES) {
      if (Security.getProviders("KeyStore." + type) != null) {
        KeyStore system = KeyStore.getInstance(type);
        system.load(null, null);
        all.addAll(List.of(manager(system).getAcceptedIssuers()));
      }
    }
    Stream<String> bundles =
        SYSTEM_BUNDLES.stream().filter(file -> Files.isReadable(Path.of(file))).limit(1);
    for (String file : Stream.concat(bundles, extraFile.stream()).distinct().toList()) {
      try (InputStream in = Files.newInputStream(Path.of(file))) {
        all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
      }
    }
    return all;
  }

  private static X509TrustManager manager(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }
}
