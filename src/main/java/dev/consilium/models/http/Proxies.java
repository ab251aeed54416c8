package dev.consilium.models.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Chooses a proxy: from {@code HTTPS_PROXY} and its kin, or else the system's. */
final class Proxies extends ProxySelector {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)(?:https?://)?(?:(?<login>.*)@)?(?<host>[\\w.-]+|\\[[\\p{XDigit}:]+])(?::(?<port>\\d{1,5}))?/?");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
  private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");

  private final Settings settings;

  Proxies(Settings settings) {
    this.settings = settings;
  }

  @Override
  public List<Proxy> select(URI uri) {
    if (isExempt(uri)) {
      return List.of(Proxy.NO_PROXY);
    }
    return configured(uri)
        .map(
            proxy ->
                InetSocketAddress.createUnresolved(
                    proxy.group("host"),
                    Integer.parseInt(requireNonNullElse(proxy.group("port"), "80"))))
        .map(address -> List.of(new Proxy(Proxy.Type.HTTP, address)))
        .orElseGet(() -> ProxySelector.getDefault().select(uri));
  }

  /** The proxy in use for {@code uri}, as host and port. */
  Optional<String> describe(URI uri) {
    return select(uri).getFirst().address() instanceof InetSocketAddress address
        ? Optional.of(address.getHostString() + ":" + address.getPort())
        : Optional.empty();
  }

  /** Sent unasked: an Authenticator would also intercept the providers' own 401s. */
  Optional<String> authorization(URI uri) {
    return isExempt(uri)
        ? Optional.empty()
        : configured(uri)
            .map(proxy -> proxy.group("login"))
            .map(
                login ->
                    URLDecoder.decode(
                        login.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8))
            .map(login -> "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
  }

  private Optional<Matcher> configured(URI uri) {
    String name = uri.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
    Optional<Matcher> proxy =
        settings
            .variable(name, name.toLowerCase(Locale.ROOT), "ALL_PROXY", "all_proxy")
            .map(ADDRESS::matcher);
    if (proxy.isPresent() && !proxy.get().matches()) {
      throw new InputException(
          name
              + " is not an HTTP proxy's address: write it like http://user:password@proxy.example:3128.");
    }
    return proxy;
  }

  private boolean isExempt(URI uri) {
    String host = uri.getHost().toLowerCase(Locale.ROOT);
    int port =
        uri.getPort() >= 0 ? uri.getPort() : uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    return LOOPBACK.matcher(host).matches()
        || settings.variable("NO_PROXY", "no_proxy").stream()
            .flatMap(list -> Arrays.stream(list.toLowerCase(Locale.ROOT).split("[,\\s]+")))
            .map(rule -> rule.replaceFirst("^\\*?\\.", "").replaceFirst(":" + port + "$", ""))
            .anyMatch(
                rule ->
                    rule.equals("*")
                        || host.equals(rule)
                        || host.endsWith("." + rule)
                        || inRange(host, rule));
  }

  private static boolean inRange(String host, String range) {
    if (!IPV4.matcher(host).matches() || !range.matches(IPV4.pattern() + "/([12]?\\d|3[0-2])")) {
      return false;
    }
    int spare = 32 - Integer.parseInt(StringUtils.substringAfter(range, "/"));
    return number(host) >> spare == number(StringUtils.substringBefore(range, "/")) >> spare;
  }

  private static long number(String address) {
    return Arrays.stream(address.split("\\."))
        .mapToLong(Long::parseLong)
        .reduce(0, (sum, part) -> sum * 256 + part);
  }

  @Override
  public void connectFailed(URI uri, SocketAddress address, IOException cause) {}
}
