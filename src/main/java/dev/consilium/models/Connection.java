package dev.consilium.models;

import dev.consilium.settings.Setting;
import dev.consilium.settings.Settings;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A source of models: a row of {@code connections.json}.
 *
 * @param format the name of its wire format, or {@code embedded}, whose address is that of the hub
 *     that models come from
 * @param keyVariables the names under which its key may be set, the usual one first; none if it
 *     takes no key
 * @param keyPrefix how its keys start, if they can be told by that
 * @param models its usual models; with none, the first that its server lists is used
 * @param hasStandIns whether another address may be any compatible server, which needs no key
 */
public record Connection(
    String id,
    @Nullable String alias,
    String title,
    String format,
    String defaultUrl,
    String urlVariable,
    List<String> keyVariables,
    @Nullable String keyPrefix,
    @Nullable Tiers models,
    boolean readsPdf,
    boolean hasStandIns) {
  public record Tiers(String expert, String chair) {}

  public Setting<String> urlSetting() {
    return Setting.text(urlVariable);
  }

  public Setting<String> keySetting() {
    return Setting.text(keyVariables.toArray(String[]::new));
  }

  public Setting<String> modelSetting() {
    return Setting.text(id.toUpperCase(Locale.ROOT) + "_MODEL");
  }

  public String url(Settings settings) {
    return settings.find(urlSetting()).orElse(defaultUrl);
  }

  public boolean takesKey() {
    return !keyVariables.isEmpty();
  }

  public boolean isEmbedded() {
    return format.equals("embedded");
  }

  public ModelRef model(String name) {
    return new ModelRef(id, name);
  }

  public boolean isSetUp(Settings settings) {
    boolean hasServer =
        !isEmbedded() && (hasStandIns || !takesKey()) && settings.find(urlSetting()).isPresent();
    return hasServer || settings.find(takesKey() ? keySetting() : modelSetting()).isPresent();
  }
}
