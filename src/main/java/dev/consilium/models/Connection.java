package dev.consilium.models;

import static java.util.Objects.requireNonNullElse;

import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/**
 * A source of models: a row of {@code connections.json}, or one of the user's own.
 *
 * @param format the name of its wire format, or {@code embedded}, whose address is that of the hub
 *     that models come from
 * @param defaultUrl empty if the user must give one; it may name variables as {@code ${NAME}}
 * @param keyVariables the names under which its key may be set, the usual one first; none if it
 *     takes no key
 * @param tokenVariable where a credential may be set that goes as a Bearer token in any format
 * @param deploymentVariable where the user names a model, if models go by names of the user's own
 *     that no list has
 * @param keyPrefix a pattern for how its keys start, if they can be told by that
 * @param keyPath where a key can be tried, if anyone may read its list of models
 * @param rootPath what follows an address that is only a host
 * @param claudePath what takes the place of that for Claude, which is served in Anthropic's format
 * @param models its usual models; with none, they are chosen from its list
 * @param vendor whether gateways also serve its models
 * @param hasStandIns whether another address may be any compatible server, which needs no key
 * @param established whether its key alone has always made it the default, or one of a team
 */
public record Connection(
    String id,
    @Nullable String alias,
    String title,
    String format,
    String defaultUrl,
    String urlVariable,
    List<String> keyVariables,
    @Nullable String tokenVariable,
    @Nullable String headersVariable,
    @Nullable String deploymentVariable,
    @Nullable String keyPrefix,
    @Nullable String keyPath,
    @Nullable String rootPath,
    @Nullable String claudePath,
    @Nullable Tiers models,
    boolean vendor,
    boolean readsPdf,
    boolean hasStandIns,
    boolean established) {
  /** What the variables of the user's own connections start with. */
  public static final String OWN = "CONSULT_CONNECTION_";

  /**
   * One of the user's own, whether or not it is set up. {@code name} is as its variables spell it.
   */
  public static Connection own(String name, String id) {
    String prefix = OWN + name;
    return new Connection(
        id,
        id.replace('_', '-'),
        id,
        "openai",
        "",
        prefix + "_URL",
        List.of(prefix + "_KEY"),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        false,
        false,
        true,
        false);
  }

  /** A name that the user typed, as the variables spell it. */
  public static String variableName(String typed) {
    if (!typed.strip().matches("[A-Za-z][\\w -]{0,30}")) {
      throw new InputException(
          "A connection's name starts with a letter, and has at most 31 letters, digits, spaces or hyphens.");
    }
    return typed.strip().toUpperCase(Locale.ROOT).replaceAll("[ -]+", "_");
  }

  public boolean isOwn() {
    return urlVariable.startsWith(OWN);
  }

  private String variable(String suffix) {
    return (isOwn() ? Strings.CS.removeEnd(urlVariable, "_URL") : id.toUpperCase(Locale.ROOT))
        + suffix;
  }

  public Setting<String> urlSetting() {
    return Setting.text(urlVariable);
  }

  public Setting<String> keySetting() {
    return Setting.text(keyVariables.toArray(String[]::new));
  }

  public Setting<String> modelSetting() {
    return deploymentVariable == null
        ? Setting.text(variable("_MODEL"))
        : Setting.text(deploymentVariable, variable("_MODEL"));
  }

  public Setting<String> headersSetting() {
    return Setting.text(requireNonNullElse(headersVariable, variable("_HEADERS")));
  }

  public Setting<Boolean> freeSetting() {
    return Setting.flag(variable("_FREE"));
  }

  /** Read only for the user's own. */
  public Setting<String> formatSetting() {
    return Setting.oneOf(variable("_FORMAT"), "openai", "anthropic", "google");
  }

  /** The other variables that its usual address is made from. */
  public List<Setting<String>> addressParts() {
    return Arrays.stream(
            ArrayUtils.nullToEmpty(StringUtils.substringsBetween(defaultUrl, "${", "}")))
        .map(Setting::text)
        .toList();
  }

  public String url(Settings settings) {
    return settings
        .find(urlSetting())
        .orElseGet(
            () ->
                new StringSubstitutor(
                        name ->
                            settings
                                .variable(name)
                                .filter(part -> part.matches("[\\w-]+"))
                                .orElseThrow(
                                    () ->
                                        new InputException(
                                            "%s needs %s, as a plain name, in the environment or in %s."
                                                .formatted(
                                                    title, name, settings.home().envFile()))))
                    .replace(defaultUrl));
  }

  public Optional<String> token(Settings settings) {
    return Optional.ofNullable(tokenVariable).flatMap(settings::variable);
  }

  public boolean takesKey() {
    return !keyVariables.isEmpty();
  }

  /** Whether a key is all that it needs. */
  public boolean needsOnlyKey() {
    return takesKey() && !defaultUrl.isEmpty() && addressParts().isEmpty();
  }

  public boolean isEmbedded() {
    return format.equals("embedded");
  }

  public ModelRef model(String name) {
    return new ModelRef(id, name);
  }

  public boolean isSetUp(Settings settings) {
    return hasUsualSetUp(settings) || token(settings).isPresent();
  }

  /**
   * False for one whose key may be exported for some other program, and so gains no readers by
   * itself.
   */
  public boolean isEstablished(Settings settings) {
    return established && (hasUsualSetUp(settings) || token(settings).isEmpty());
  }

  private boolean hasUsualSetUp(Settings settings) {
    boolean hasServer =
        !isEmbedded() && (hasStandIns || !takesKey()) && settings.find(urlSetting()).isPresent();
    return hasServer || settings.find(takesKey() ? keySetting() : modelSetting()).isPresent();
  }
}
