package dev.consilium.models;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where a provider is reached, and with which key. {@code url} includes the API's version. */
record Endpoint(Provider provider, String url, @Nullable String key) {
  static Endpoint of(Provider provider, Settings settings) {
    String key = settings.get(provider.keySettings()).orElse(null);
    if (key != null && !key.matches("\\p{Graph}+")) {
      throw new InputException(
          provider.keySettings()[0]
              + " holds a space or a character that no key has: paste it again.");
    }
    String root = settings.get(provider.urlSetting()).orElse(provider.defaultUrl());
    Endpoint endpoint = new Endpoint(provider, versioned(provider, root), key);
    if (key == null && provider.isCloud() && !endpoint.isCompatibleServer()) {
      throw new InputException(
          "%s has no key: set %s in the environment or in %s."
              .formatted(provider.title(), provider.keySettings()[0], settings.home().envFile()));
    }
    return endpoint;
  }

  private static String versioned(Provider provider, String given) {
    String root = StringUtils.stripEnd(given, "/");
    if (provider == Provider.OLLAMA && !root.contains("://")) {
      root =
          "http://"
              + (root.startsWith(":") ? "localhost" : "")
              + root
              + (root.matches(".*:\\d+(/.*)?") ? "" : ":11434");
    }
    URI uri = checked(provider, root);
    return switch (provider) {
      case ANTHROPIC -> root.endsWith("/v1") ? root : root + "/v1";
      case GOOGLE -> root.endsWith("/v1beta") ? root : root + "/v1beta";
      case OPENAI -> StringUtils.isEmpty(uri.getPath()) ? root + "/v1" : root;
      // OLLAMA_HOST is also the server's own setting, where 0.0.0.0 means every interface.
      default -> root.replace("//0.0.0.0", "//127.0.0.1");
    };
  }

  private static URI checked(Provider provider, String url) {
    String advice =
        "%s is not a web address: write it like %s."
            .formatted(provider.urlSetting(), provider.defaultUrl());
    try {
      URI uri = new URI(url);
      if (uri.getHost() == null || !url.matches("(?i)https?://.*")) {
        throw new InputException(advice);
      }
      return uri;
    } catch (URISyntaxException e) {
      throw new InputException(advice, e);
    }
  }

  /** A server other than OpenAI's that speaks its format. */
  boolean isCompatibleServer() {
    return provider == Provider.OPENAI && !url.equals(provider.defaultUrl());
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
    return isCompatibleServer() ? "The OpenAI-compatible server at " + host() : provider.title();
  }

  Map<String, String> headers() {
    if (key == null) {
      return Map.of();
    }
    return switch (provider) {
      case ANTHROPIC -> Map.of("x-api-key", key, "anthropic-version", "2023-06-01");
      case GOOGLE -> Map.of("x-goog-api-key", key);
      default -> Map.of("Authorization", "Bearer " + key);
    };
  }

  @Override
  public String toString() {
    return title();
  }
}
