package dev.consilium.models.http;

import dev.consilium.models.Connection;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Where a connection is reached, and with what. {@code url} includes the API's version.
 *
 * @param query what the user's address had after its question mark, which every request repeats
 * @param headers the credentials and the user's own
 */
record Endpoint(
    Connection connection,
    String format,
    String url,
    String query,
    Map<String, String> headers,
    boolean hasCredentials,
    boolean isUsual) {
  /** People paste the address of the call, where we want the one above it. */
  private static final Pattern CALL_PATH = Pattern.compile("(/chat/completions|/messages)?/*$");

  private static final Pattern PRIVATE_HOST =
      Pattern.compile(
          "(?i)[^.:]+|.*\\.(local|localhost|lan|internal|home\\.arpa)|(127|10|192\\.168|172\\.(1[6-9]|2\\d|3[01]))(\\.\\d+){2,3}|\\[(::1|f[cd].*)]");

  static Endpoint of(Connection connection, Settings settings) {
    return of(connection, settings, "");
  }

  /** Some services have another address for Claude. */
  static Endpoint of(Connection connection, Settings settings, String model) {
    boolean usual =
        settings
            .find(connection.urlSetting())
            .map(set -> StringUtils.stripEnd(set, "/"))
            .filter(
                set ->
                    !Strings.CS.equalsAny(
                        connection.defaultUrl(),
                        set,
                        set.replaceFirst("/v1(beta)?$", ""),
                        set + "/v1"))
            .isEmpty();
    String given = connection.url(settings);
    if (given.isEmpty()) {
      throw missing(connection, "address", connection.urlSetting(), settings);
    }
    String address = CALL_PATH.matcher(StringUtils.substringBefore(given, "?")).replaceFirst("");
    String root = connection.rootPath();
    if (root != null && address.matches("\\w+://[^/]*")) {
      address += root;
    }
    if (root != null && connection.claudePath() != null && usual && model.contains("claude")) {
      address = Strings.CS.removeEnd(address, root) + connection.claudePath();
    }
    String format = format(connection, settings, address);
    Dialect dialect = Dialect.of(format);
    String query = StringUtils.substringAfter(given, "?");
    String url = checked(connection, dialect.address(address), query);
    Map<String, String> credentials = Credentials.of(connection, settings, dialect, query);
    if (credentials.isEmpty() && connection.takesKey() && (usual || !connection.hasStandIns())) {
      throw missing(connection, "key", connection.keySetting(), settings);
    }
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(dialect.headers());
    headers.putAll(credentials);
    return new Endpoint(connection, format, url, query, headers, !credentials.isEmpty(), usual);
  }

  /** A host of several formats says which by the path. */
  private static String format(Connection connection, Settings settings, String address) {
    Optional<String> set =
        connection.isOwn() ? settings.find(connection.formatSetting()) : Optional.empty();
    return set.orElse(
        !connection.established() && address.matches(".*/anthropic(/v1)?")
            ? "anthropic"
            : connection.format());
  }

  private static InputException missing(
      Connection connection, String what, Setting<String> setting, Settings settings) {
    return new InputException(
        "%s has no %s: set %s in the environment or in %s."
            .formatted(connection.title(), what, setting, settings.home().envFile()));
  }

  private static String checked(Connection connection, String url, String query) {
    String advice =
        "%s is not a web address: write it like %s."
            .formatted(
                connection.urlSetting(),
                connection.addressParts().isEmpty() && !connection.defaultUrl().isEmpty()
                    ? connection.defaultUrl()
                    : "https://host.example/v1");
    try {
      if (new URI(url + "?" + query).getHost() == null || !url.matches("(?i)https?://.*")) {
        throw new InputException(advice);
      }
      return url;
    } catch (URISyntaxException _) {
      // The cause would repeat the query, which may hold a key.
      throw new InputException(advice);
    }
  }

  /** {@code address} with the user's query. */
  URI uri(String address) {
    return URI.create(
        query.isEmpty() ? address : address + (address.contains("?") ? "&" : "?") + query);
  }

  /** A new one, for one call. */
  Dialect dialect() {
    return Dialect.of(format);
  }

  /**
   * Whether it is a maker of models at its own address, so that the catalogue says all about it.
   */
  boolean isVendor() {
    return connection.vendor() && isUsual;
  }

  /**
   * With no key, Ollama and a server in OpenAI's place are the user's own unless they say
   * otherwise.
   */
  boolean isTakenForOwn() {
    return connection.established() && !hasCredentials;
  }

  /** Whether the address is on this computer or a private network. */
  boolean isPrivate() {
    return PRIVATE_HOST.matcher(URI.create(url).getHost()).matches();
  }

  /** The model that one of Azure's older addresses names. */
  Optional<String> deployment() {
    return Optional.of(StringUtils.substringAfter(url, "/openai/deployments/"))
        .filter(name -> !name.isEmpty());
  }

  /** False where models go by names of the user's own, which no list has. */
  boolean listsModels() {
    return connection.deploymentVariable() == null
        && deployment().isEmpty()
        && !url.matches("(?i)[^/]*//[^/]*\\.azure\\.com/.*");
  }

  String host() {
    URI uri = URI.create(url);
    return uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
  }

  /** What to call it in a message. */
  String title() {
    if (connection.isOwn()) {
      return "The connection " + connection.id() + " at " + host();
    }
    return connection.hasStandIns() && !isUsual
        ? "The " + connection.title() + "-compatible server at " + host()
        : connection.title();
  }

  @Override
  public String toString() {
    return title();
  }
}
