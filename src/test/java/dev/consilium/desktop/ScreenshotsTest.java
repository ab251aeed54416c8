package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.experts.Expert;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws every view into {@code target/screenshots}, for a person to look at. */
@Tag("screenshots")
class ScreenshotsTest extends WithWindow {
  @ParameterizedTest
  @CsvSource({"2,light", "2,dark", "3,light", "3,dark", "10,light", "10,dark"})
  void run(int experts, String theme) throws Exception {
    environment.put("CONSULT_THEME", theme);
    Script.play(provider);
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on(
        a -> a.step().equals("review") && a.expert().startsWith("backend") && !go.isDone(),
        a -> go.thenApply(_ -> Act.say(Replies.usual(a))).join());
    openWindow();
    if (experts == 3) {
      screenshot("start-" + theme);
    } else {
      click("#expertPicker");
      click("#set-essentials");
      for (Expert expert : experts == 2 ? List.<Expert>of() : consilium.experts().experts()) {
        if (!expert.id().endsWith("end_expert")) {
          click("#pick-" + expert.id());
        }
      }
      screenshot("picker-" + theme);
      robot.type(KeyCode.ESCAPE);
    }
    ask(Script.PROBLEM);
    untilShown((experts - 1) * (experts - 1) + " of ");
    bothSizes("mid-" + experts + "-" + theme);
    go.complete(null);
    untilAnswered();
    bothSizes("end-" + experts + "-" + theme);
    click("#vote-AB");
    screenshot("sheet-" + theme);
    assertThat(screen()).contains("vote on");
  }

  private void bothSizes(String name) throws IOException {
    resize(1920, 1080);
    screenshot(name + "-1920");
    resize(1280, 800);
    screenshot(name + "-1280");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void setup(String theme) throws Exception {
    use();
    environment.putAll(
        Map.of(
            "CONSULT_THEME",
            theme,
            "OLLAMA_URL",
            provider.url() + "/ollama",
            "LMSTUDIO_URL",
            provider.url() + "/openai/v1"));
    openWindow();
    untilShown("Use Ollama with");
    screenshot("welcome-" + theme);
    closeWindow();
    environment.putAll(provider.environment(home, "anthropic", "openai", "google"));
    openWindow();
    screenshot("start-" + theme);
    click("#settings");
    for (String page : List.of("Providers", "Seats", "Limits", "General")) {
      click(page);
      screenshot("settings-" + page + "-" + theme);
    }
    robot.type(KeyCode.ESCAPE);
    click("#team");
    ask(Script.PROBLEM);
    untilAnswered();
    click("#costTab");
    screenshot("cost-" + theme);
    assertThat(screen()).contains("Total");
  }
}
