package dev.consilium.desktop.settings;

import dev.consilium.desktop.WithUiThread;
import dev.consilium.desktop.drafts.Drafts;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** No provider is set up, and every address that may be tried is the test's own. */
abstract class WithNothingSetUp extends WithUiThread {
  private Drafts drafts;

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

  Drafts drafts() {
    if (drafts == null) {
      drafts = new Drafts(consilium(), () -> notices.add("The drafts were not saved"));
    }
    return drafts;
  }

  /** Writes them, as closing the window does. */
  @AfterEach
  void closeDrafts() {
    if (drafts != null) {
      drafts.close();
      drafts = null;
    }
  }

  Path envFile() {
    return home.resolve(".env");
  }
}
