package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeHub;
import dev.consilium.testing.FakeProvider;
import java.nio.file.Files;
import java.util.Map;
import javafx.scene.control.ScrollPane;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupWindowTest extends WithWindow {
  /** Nothing is set up, and every address that the welcome may try is the test's own. */
  @BeforeEach
  void startBare() {
    use();
    environment.putAll(
        Map.of(
            "ANTHROPIC_BASE_URL",
            provider.url() + "/anthropic",
            "GOOGLE_GEMINI_BASE_URL",
            provider.url() + "/google",
            "LMSTUDIO_URL",
            provider.url() + "/openai/v1",
            "OLLAMA_URL",
            provider.url() + "/ollama"));
  }

  @Test
  void aPastedKeyIsCheckedAndSavedAndLeadsToAnAnswer() throws Exception {
    openWindow();
    untilShown("Welcome to Consilium");
    enter("#key", "a-wrong-key");
    click("#useKey");
    untilShown("Anthropic rejected the API key");
    assertThat(home.resolve(".env")).doesNotExist();

    enter("#key", " " + FakeProvider.KEYS.get("anthropic") + " ");
    click("#useKey");
    untilShown("about $0.0");
    ask("Shard?");
    untilAnswered();
    click("#costTab");
    untilShown("Chair · claude-sonnet-5-6");
    assertThat(home.resolve(".env"))
        .content()
        .contains("ANTHROPIC_API_KEY=" + FakeProvider.KEYS.get("anthropic"));
  }

  @ParameterizedTest
  @CsvSource({"Use Ollama with pulled:latest,ollama", "Use LM Studio with served-model,openai"})
  void aRunningServerIsFoundAndUsed(String button, String id) throws Exception {
    openWindow();
    click(button);
    untilShown("free");
    ask("Shard?");
    untilAnswered();
    assertThat(provider.asked()).extracting(Asked::provider).containsOnly(id);
  }

  @Test
  void theLocalModelShowsItsSizeAndDownloadsOnAgreement() throws Exception {
    try (FakeHub hub = new FakeHub()) {
      environment.put("HF_ENDPOINT", hub.url());
      environment.put("ANTHROPIC_API_KEY", FakeProvider.KEYS.get("anthropic"));
      Files.writeString(home.resolve(".env"), "LOCAL_MODEL=" + FakeHub.REPOSITORY);
      openWindow();
      click("#settings");
      robot.interact(() -> robot.lookup("#page").<ScrollPane>query().setVvalue(1));
      assertThat(textOf(".sheet-card")).contains("2.5 GB", "minutes a run here", "weaker advice");
      assertThat(hub.ranges).isEmpty();
      click("#download");
      untilShown("The local model is ready");
      assertThat(consilium.setup().isInstalled(consilium.setup().localModel())).isTrue();
    }
  }

  @Test
  void settingsTestAKeyListModelsAndWriteOnlyWhatChanged() throws Exception {
    environment.put("ANTHROPIC_API_KEY", FakeProvider.KEYS.get("anthropic"));
    Files.writeString(home.resolve(".env"), "# my notes\nUNRELATED=1\n");
    openWindow();
    click("#settings");
    untilShown("The environment sets ANTHROPIC_API_KEY");
    untilShown("It works: 2 models available.");
    click("#ANTHROPIC_MODEL .arrow-button");
    click("claude-sonnet-5-6");
    enter("#GOOGLE_API_KEY", FakeProvider.KEYS.get("google"));
    assertThat(textOf("#GOOGLE_API_KEY")).doesNotContain(FakeProvider.KEYS.get("google"));
    click("Limits");
    enter("#CONSULT_MAX_COST", "lots");
    click("#save");
    untilShown("CONSULT_MAX_COST is \"lots\"");
    enter("#CONSULT_MAX_COST", "2.50");
    click("#save");
    until(() -> !has(".sheet-card"));

    assertThat(Files.readAllLines(home.resolve(".env")))
        .containsExactly(
            "# my notes",
            "UNRELATED=1",
            "ANTHROPIC_MODEL=claude-sonnet-5-6",
            "CONSULT_MAX_COST=2.50",
            "GOOGLE_API_KEY=" + FakeProvider.KEYS.get("google"));
    click("#team");
    ask("Shard?");
    untilAnswered();
    click("#expertsTab");
    assertThat(textOf("#panel-B")).contains("gemini-3.5-flash-lite");
  }

  @Test
  void aRunStoppedByItsCapResumesOnceTheCapIsRaised() throws Exception {
    use("anthropic");
    Files.writeString(home.resolve(".env"), "CONSULT_MAX_COST=0.005");
    openWindow();
    ask("Shard?");
    untilShown("Stopped at the cost cap");
    Files.writeString(home.resolve(".env"), "CONSULT_MAX_COST=1");
    click("#resume");
    untilAnswered();
    assertThat(provider.asked("analysis")).hasSize(3);
  }
}
