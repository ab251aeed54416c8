package dev.consilium.models.http;

import dev.consilium.models.Connection;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where a connection is reached, and with which key. {@code url} includes the API's version. */
record Endpoint(Connection connection, String url, @Nullable String key) {
  static Endpoint of(Connection connection, Settings settings) {
    String key = settings.find(connection.keySetting()).orElse(null);
    if (key != null && !key.matches("\\p{Graph}+")) {
      throw new InputException(
          connection.keySetting()
              + " holds a space or a character that no key has: paste it again.");
    }
    Endpoint endpoint =
        new Endpoint(
            connection,
            checked(
                connection,
                Dialect.of(connection)
                    .address(StringUtils.stripEnd(connection.url(settings), "/"))),
            key);
    if (key == null && connection.takesKey() && !endpoint.isStandIn()) {
      throw new InputException(
          "%s has no key: set %s in the environment or in %s."
              .formatted(connection.title(), connection.keySetting(), settings.home().envFile()));
    }
    return endpoint;
  }

  private static String checked(Connection connection, String url) {
    String advice =
        "%s is not a web address: write it like %s."
            .formatted(connection.urlSetting(), connection.defaultUrl());
    try {
      if (new URI(url).getHost() == null || !url.matches("(?i)https?://.*")) {
        throw new InputException(advice);
      }
      return url;
    } catch (URISyntaxException e) {
      throw new InputException(advice, e);
    }
  }

  /** A new one, for one call. */
  Dialect dialect() {
    return Dialect.of(connection);
  }

  /** A server other than the vendor's that speaks its format. */
  boolean isStandIn() {
    return connection.hasStandIns() && !url.equals(connection.defaultUrl());
  }

  /** Nobody bills for a server that asks for no key. */
  boolean isSelfHosted() {
    return key == null;
  }

  String host() {
    URI uri = URI.create(url);
    return uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
  }

  /** What to call it in a message. */
  String title() {
    return isStandIn()
        ? "The " + connection.title() + "-compatible server at " + host()
        : connection.title();
  }

  Map<String, String> headers() {
    return key == null ? Map.of() : dialect().credentials(key);
  }

  @Override
  public String toString() {
    return title();
  }
}
