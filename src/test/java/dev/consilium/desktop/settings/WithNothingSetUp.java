package dev.consilium.desktop.settings;

import dev.consilium.desktop.WithUiThread;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** No provider is set up, and every address that may be tried is the test's own. */
abstract class WithNothingSetUp extends WithUiThread {

  @BeforeEach
  void startBare() {
    use();
    environment.putAll(
        Map.of(
            "ANTHROPIC_BASE_URL", provider.url() + "/anthropic",
            "GOOGLE_GEMINI_BASE_URL", provider.url() + "/google",
            "LMSTUDIO_URL", provider.url() + "/openai/v1",
            "OLLAMA_URL", provider.url() + "/ollama"));
  }

  Path envFile() {
    return home.resolve(".env");
  }
}
