package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.models.Usage;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeHub;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Meter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
    enter("#key", " " + FakeProvider.KEYS.get("anthropic") + " ");
    click("#useKey");
    untilShown("about $0.");
    ask("Shard?");
    untilAnswered();
    click("#cost");
    untilShown("Chair · claude-sonnet-5-6");
    assertThat(home.resolve(".env"))
        .content()
        .contains("ANTHROPIC_API_KEY=" + FakeProvider.KEYS.get("anthropic"));
  }

  @Test
  void aRunningServerIsOneClickAway() throws Exception {
    openWindow();
    click("Use Ollama with pulled:latest");
    untilShown("free");
    assertThat(home.resolve(".env")).content().contains("CONSULT_PROVIDER=ollama");
  }

  @Test
  void theControlsOfSettingsReachTheFileAndTheComposer() throws Exception {
    try (FakeHub hub = new FakeHub()) {
      environment.put("HF_ENDPOINT", hub.url());
      environment.put("ANTHROPIC_API_KEY", FakeProvider.KEYS.get("anthropic"));
      Files.writeString(home.resolve(".env"), "LOCAL_MODEL=" + FakeHub.REPOSITORY + "\n");
      openWindow();
      press("#settings");
      untilShown("The environment sets ANTHROPIC_API_KEY");
      untilShown("It answers, with 3 models on offer.");
      click("#ANTHROPIC_MODEL .arrow-button");
      click("claude-sonnet-5-6");
      click("#addService");
      click("Google");
      enter("#GOOGLE_API_KEY", FakeProvider.KEYS.get("google"));
      assertThat(textOf("#GOOGLE_API_KEY")).doesNotContain(FakeProvider.KEYS.get("google"));
      assertThat(
              onUi(
                  () ->
                      robot
                          .lookup("#GOOGLE_API_KEY")
                          .query()
                          .queryAccessibleAttribute(AccessibleAttribute.LABELED_BY)))
          .isInstanceOfSatisfying(
              Label.class, label -> assertThat(label.getText()).isEqualTo("API key"));
      untilShown("a run here");
      robot.interact(() -> robot.lookup("#page").<ScrollPane>query().setVvalue(1));
      press("#download");
      untilShown("The local model is ready");
      press("#save");
      until(() -> !has(".sheet-card"));
    }

    assertThat(Files.readAllLines(home.resolve(".env")))
        .containsExactlyInAnyOrder(
            "LOCAL_MODEL=" + FakeHub.REPOSITORY,
            "ANTHROPIC_MODEL=claude-sonnet-5-6",
            "GOOGLE_API_KEY=" + FakeProvider.KEYS.get("google"));
    untilShown("Every expert is claude-sonnet-5-6");
    click("#mix");
    ask("Shard?");
    untilAnswered();
    showPanels();
    assertThat(textOf("#panel-B")).contains("gemini-3.5-flash-lite");
  }

  @Test
  void aRunStoppedByItsCapResumesOnceTheCapIsRaised() throws Exception {
    environment.put("ANTHROPIC_API_KEY", FakeProvider.KEYS.get("anthropic"));
    // The estimate fits the cap, and the chair's reasoning does not.
    Meter meter = new Meter(_ -> Meter.SONNET);
    meter.reasoning = asked -> asked.step().equals("synthesis") ? 30_000 : 0;
    provider.on(_ -> true, meter);
    Files.writeString(home.resolve(".env"), "CONSULT_MAX_COST=0.20");
    openWindow();
    ask("Shard?");
    untilShown("Stopped at the cost cap");
    assertThat(provider.asked("analysis")).hasSize(3);

    press("#settings", "Limits");
    enter("#CONSULT_MAX_COST", "lots");
    press("#save");
    untilShown("CONSULT_MAX_COST is \"lots\"");
    enter("#CONSULT_MAX_COST", "2.50");
    press("#save");
    until(() -> !has(".sheet-card"));
    press("#resume");
    untilAnswered();
    assertThat(provider.asked("analysis")).hasSize(3);
  }

  @Test
  void thePickerSaysWhatEachPresetMeansAndItsChoicesReachTheRun() throws Exception {
    use("anthropic", "openai");
    openWindow();
    // That line moves the controls when it comes.
    untilShown("Mix makers");
    click("#modelPicker");
    until(() -> textOfLabels("#preset-best").contains("claude-opus-5-6 in every seat"));
    assertThat(onUi(() -> textOfLabels("#preset-balanced")))
        .contains("claude-haiku-5-5, chaired by claude-sonnet-5-6", "about $0.");
    press("#preset-fast", "#forChair", "#modelSearch");
    robot.write("open sol");
    until(() -> robot.lookup("#modelList").queryListView().getItems().size() == 1);
    robot.type(KeyCode.ENTER).type(KeyCode.ESCAPE);
    untilShown("Your models");
    ask("Shard?");
    untilAnswered();

    assertThat(provider.asked("analysis"))
        .extracting(Asked::model)
        .containsOnly("claude-haiku-5-5");
    assertThat(provider.asked("synthesis")).extracting(Asked::model).containsOnly("gpt-6.2-sol");
  }

  private String textOfLabels(String query) {
    return robot.lookup(query).tryQuery().map(Node::getAccessibleText).orElse("");
  }

  @Test
  void reasoningShowsAsThinkingAndNeverAsText() throws Exception {
    use("anthropic");
    provider.on(
        asked -> asked.step().matches("draft|analysis"),
        _ -> new Act.Say("<think>Perhaps object", Act.Ending.STALL, Usage.NONE, Duration.ZERO));
    openWindow();
    ask("Shard?");
    untilShown("The chair is thinking.");
    showPanels();
    untilShown("Thinking");
    assertThat(screen()).doesNotContain("Perhaps object");
  }
}
