package dev.consilium.models.http;

import static java.util.Objects.requireNonNull;

import dev.consilium.models.Connection;
import dev.consilium.settings.HeaderList;
import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.TreeMap;

/** The headers that carry one connection's own key, token and extra headers. */
final class Credentials {
  private Credentials() {}

  /** Empty if the user has given none of them. */
  static Map<String, String> of(
      Connection connection, Settings settings, Dialect dialect, String query) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    settings
        .find(connection.keySetting())
        .filter(
            _ ->
                !isMeantForOpenAi(connection, settings)
                    && !connection.keySetting().name().equals(connection.tokenVariable()))
        .map(key -> checked(key, connection.keySetting().name()))
        .ifPresent(
            key -> {
              headers.putAll(dialect.credentials(key));
              // Azure's older addresses know no Bearer key.
              if (query.contains("api-version=")) {
                headers.put("api-key", key);
              }
            });
    // Beside a key for the vendor's own address, a token is some gateway's.
    boolean ownAddress = settings.find(connection.urlSetting()).isEmpty() && !headers.isEmpty();
    connection
        .token(settings)
        .filter(_ -> !ownAddress)
        .ifPresent(
            token ->
                headers.put(
                    "Authorization",
                    "Bearer " + checked(token, requireNonNull(connection.tokenVariable()))));
    settings
        .find(connection.headersSetting())
        .ifPresent(text -> headers.putAll(extra(text, connection.headersSetting())));
    return headers;
  }

  /** The welcome of version 0.1 saved LM Studio's address as OpenAI's, and no key with it. */
  private static boolean isMeantForOpenAi(Connection connection, Settings settings) {
    return connection.hasStandIns()
        && !connection.isOwn()
        && !settings.isOverridden(connection.urlSetting())
        && settings.saved(connection.urlSetting()).equals(settings.get(Setting.LM_STUDIO_URL))
        && settings.saved(connection.keySetting()).isEmpty();
  }

  private static String checked(String key, String variable) {
    if (!key.matches("\\p{Graph}+")) {
      throw new InputException(
          variable + " holds a space or a character that no key has: paste it again.");
    }
    return key;
  }

  private static Map<String, String> extra(String text, Setting<String> setting) {
    Map<String, String> headers =
        HeaderList.parse(text)
            .orElseThrow(
                () ->
                    new InputException(
                        setting
                            + " is not a list of headers: write it like X-Team: search; X-Env: prod."));
    headers.forEach(
        (name, value) -> {
          try {
            HttpRequest.newBuilder().header(name, value);
          } catch (IllegalArgumentException _) {
            throw new InputException(setting + " cannot set the header " + name + ": remove it.");
          }
        });
    return headers;
  }
}
