package dev.consilium.models.http;

import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.settings.Home;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.security.cert.Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.X509TrustManager;
import nl.altindag.ssl.exception.GenericException;
import nl.altindag.ssl.util.CertificateUtils;
import nl.altindag.ssl.util.KeyStoreUtils;
import nl.altindag.ssl.util.SSLContextUtils;
import nl.altindag.ssl.util.TrustManagerUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Whose certificates a client accepts. */
final class Trust {
  private Trust() {}

  /** For plain HTTP: a client that is given no context loads Java's roots. */
  static SSLContext nobody() {
    return context(TrustManagerUtils.createDummyTrustManager());
  }

  /** Java's roots, the operating system's, and those in {@link Setting#CERTIFICATES}. */
  static SSLContext roots(Settings settings) {
    try {
      Set<Certificate> roots = new HashSet<>(CertificateUtils.getJdkTrustedCertificates());
      systemRoots().forEach(roots::addAll);
      settings.find(Setting.CERTIFICATES).map(Trust::extraRoots).ifPresent(roots::addAll);
      // One manager for them all, as a combined one hides why a certificate was refused.
      return context(
          TrustManagerUtils.createTrustManager(KeyStoreUtils.createTrustStore(List.copyOf(roots))));
    } catch (GenericException e) {
      throw unreadable(ExceptionUtils.getRootCauseMessage(e));
    }
  }

  /**
   * Not ayza's own list, which also takes certificates that the system does not trust: Windows'
   * personal store, all of a Mac's system keychain, and roots that are switched off on Linux.
   */
  private static Stream<List<? extends Certificate>> systemRoots() {
    return Stream.concat(
        Stream.of("Windows-ROOT", "KeychainStore", "KeychainStore-ROOT")
            .filter(type -> Security.getProviders("KeyStore." + type) != null)
            .map(
                type ->
                    TrustManagerUtils.createTrustManager(KeyStoreUtils.createKeyStore(type, null)))
            .map(store -> List.of(store.getAcceptedIssuers())),
        Stream.of(
                "/etc/ssl/certs/ca-certificates.crt",
                "/etc/pki/tls/certs/ca-bundle.crt",
                "/etc/ssl/ca-bundle.pem")
            .map(Path::of)
            .filter(Files::isReadable)
            .limit(1)
            .map(CertificateUtils::loadCertificate));
  }

  private static List<Certificate> extraRoots(String name) {
    Path file = Home.path(name);
    List<Certificate> roots = CertificateUtils.loadCertificate(file);
    // ayza skips what it cannot parse.
    if (roots.isEmpty() && file.toFile().length() > 0) {
      throw unreadable(name + " holds no certificate");
    }
    return roots;
  }

  private static ModelFailure unreadable(String cause) {
    return new ModelFailure(
        Fault.CERTIFICATE,
        "%s or the system's certificates could not be read (%s)."
            .formatted(Setting.CERTIFICATES, cause));
  }

  private static SSLContext context(X509TrustManager manager) {
    return SSLContextUtils.createSslContext(List.of(), List.of(manager));
  }
}
