package dev.consilium.models;

import dev.consilium.settings.Settings;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A source of models, in the order in which the default is chosen. */
public enum Provider {
  ANTHROPIC("Anthropic", "ANTHROPIC_BASE_URL", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
  OPENAI("OpenAI", "OPENAI_BASE_URL", "https://api.openai.com/v1", "OPENAI_API_KEY"),
  GOOGLE(
      "Google",
      "GOOGLE_GEMINI_BASE_URL",
      "https://generativelanguage.googleapis.com",
      "GOOGLE_API_KEY"),
  OLLAMA("Ollama", "OLLAMA_HOST", "http://localhost:11434", ""),
  /** The embedded model. Its address is that of the hub that models are downloaded from. */
  LOCAL("Local model", "HF_ENDPOINT", "https://huggingface.co", "");

  private final String title;
  private final String urlSetting;
  private final String defaultUrl;
  private final String keySetting;

  Provider(String title, String urlSetting, String defaultUrl, String keySetting) {
    this.title = title;
    this.urlSetting = urlSetting;
    this.defaultUrl = defaultUrl;
    this.keySetting = keySetting;
  }

  public static Optional<Provider> find(String name) {
    String wanted = name.strip().toLowerCase(Locale.ROOT).replace("gemini", "google");
    return Arrays.stream(values()).filter(provider -> provider.id().equals(wanted)).findFirst();
  }

  public static Provider named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new InputException(
                    "There is no provider \"%s\": use %s."
                        .formatted(
                            Words.excerpt(name, 40),
                            Words.list(Arrays.stream(values()).map(Provider::id).toList(), "or"))));
  }

  public String id() {
    return Words.lower(this);
  }

  public String title() {
    return title;
  }

  public String urlSetting() {
    return urlSetting;
  }

  public String defaultUrl() {
    return defaultUrl;
  }

  public String modelSetting() {
    return name() + "_MODEL";
  }

  /** The names under which its key may be set, the usual one first; none if it takes no key. */
  public String[] keySettings() {
    if (this == GOOGLE) {
      return new String[] {keySetting, "GEMINI_API_KEY"};
    }
    return isCloud() ? new String[] {keySetting} : new String[0];
  }

  public boolean isCloud() {
    return !keySetting.isEmpty();
  }

  public boolean isSetUp(Settings settings) {
    return switch (this) {
      case ANTHROPIC, GOOGLE -> settings.get(keySettings()).isPresent();
      case OPENAI -> settings.get(keySetting, urlSetting).isPresent();
      case OLLAMA -> settings.get(urlSetting, modelSetting()).isPresent();
      case LOCAL -> settings.get(modelSetting()).isPresent();
    };
  }
}
