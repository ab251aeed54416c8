package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyCode;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

/** What is typed goes where it was meant to, and stays there until it is used. */
class TypingWindowTest extends WithWindow {
  private void escape() {
    robot.type(KeyCode.ESCAPE);
  }

  private void openAnswer() throws Exception {
    consult("--memory-session", "first");
    openWindow();
    press("first");
    untilAnswered();
  }

  @Test
  void expertsAndSetsKeepTheirEditsThroughEscAFailedSaveAndARestart() throws Exception {
    openWindow();
    press("#experts");
    press("#newSet");
    enter("#setName", "Money");
    press("#member-database_expert");
    press("#newExpert");
    enter("#brief", "A brief with no title");
    press("#save");
    until(() -> !robot.lookup(".sheet-card #problem").queryLabeled().getText().isEmpty());
    escape();
    closeWindow();

    openWindow();
    press("#experts");
    assertThat(typedIn("#brief")).isEqualTo("A brief with no title");
    screenshot("expert-unsaved");
    press("#newSet");
    assertThat(typedIn("#setName")).isEqualTo("Money");
    assertThat(robot.lookup("#member-database_expert").<CheckBox>query().isSelected()).isTrue();
    screenshot("set-unsaved");
    press("#discard");
    assertThat(typedIn("#setName")).isEmpty();

    press("Backend");
    press("#duplicate");
    enter("#expertTitle", "Queues");
    escape();
    press("#experts");
    assertThat(typedIn("#expertTitle")).isEqualTo("Queues");
    press("#newExpert");
    assertThat(typedIn("#brief")).isEqualTo("A brief with no title");
  }

  @Test
  void settingsKeepTheirEditsButAKeyIsNeverWrittenToADraft() throws Exception {
    openWindow();
    press("#settings", "#addService", "Google", "#addService", "Ollama");
    enter("#GOOGLE_API_KEY", "typed-and-unsaved");
    enter("#OLLAMA_HOST", "http://127.0.0.1:9/mine");
    enter("#GOOGLE_MODEL .text-field", "my-model");
    escape();
    press("#settings");
    assertThat(typedIn("#GOOGLE_API_KEY")).isEqualTo("typed-and-unsaved");
    screenshot("settings-unsaved");
    robot.interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    untilShown("A key is not saved");
    closeWindow();
    assertThat(Samples.holding(home, "typed-and-unsaved")).isEmpty();

    openWindow();
    press("#settings");
    assertThat(typedIn("#OLLAMA_HOST")).isEqualTo("http://127.0.0.1:9/mine");
    assertThat(typedIn("#GOOGLE_MODEL .text-field")).isEqualTo("my-model");
    press("Cancel", "#settings");
    untilShown("Add a connection");
    assertThat(has("#OLLAMA_HOST")).isFalse();
  }

  @Test
  void factsReasonsCorrectionsAndNamesOutliveTheirPrompts() throws Exception {
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    openAnswer();
    showProcess();
    String[][] prompts = {
      {"#anotherRound"}, {"#findingsTab", ".finding-id:blocking", "Dismiss…"}, {"#more", "Rename…"}
    };
    for (String[] way : prompts) {
      press(way);
      enter("#prompt", "For " + way[0]);
      escape();
    }
    press("#assumptionsFold", "Change this…");
    enter(".correction .text-field", "Sunday is free");
    closeWindow();

    openWindow();
    untilAnswered();
    showProcess();
    for (String[] way : prompts) {
      press(way);
      assertThat(typedIn("#prompt")).isEqualTo("For " + way[0]);
      escape();
    }
    press("#assumptionsFold");
    untilShown("Sunday is free");
  }

  @Test
  void typingOnAfterAQuickQuestionGoesToTheRoom() throws Exception {
    openWindow();
    press("#quick");
    enter("#problem", "What breaks if we disable autovacuum?");
    // Typed before the room has opened.
    robot.interact(
        () -> {
          robot.lookup("#submit").queryButton().fire();
          robot.lookup("#problem").queryTextInputControl().appendText("And");
        });
    untilShown("A quick take from database_expert.");
    robot.write(" why");
    assertThat(typedIn("#message")).isEqualTo("And why");

    until(() -> !has("#stop"));
    click("#send");
    until(() -> typedIn("#message").isEmpty());
    robot.write(" a");
    click("#settings");
    escape();
    robot.write(" b");
    assertThat(typedIn("#message")).isEqualTo(" a b");

    robot.push(KeyCode.SHORTCUT, KeyCode.N);
    assertThat(typedIn("#problem")).isEmpty();
    ask("/join chat/consult-9");
    untilShown("Nothing is stored as");
    assertThat(typedIn("#problem")).isEqualTo("/join chat/consult-9");
    ask("/join chat/consult-1");
    untilShown("A quick take from database_expert.");
    robot.write(" c");
    assertThat(typedIn("#message")).isEqualTo(" a b c");
  }

  @Test
  void typingOnAfterAPanelStartsGoesToTheFollowUp() throws Exception {
    openWindow();
    ask("Shard?");
    untilAnswered();
    robot.write(" a");
    showPanels();
    robot.write("b c");
    assertThat(typedIn("#problem")).isEqualTo(" ab c");

    robot.type(KeyCode.TAB);
    Node tabbedTo = onUi(() -> stage.getScene().getFocusOwner());
    robot.push(KeyCode.SHORTCUT, KeyCode.F);
    escape();
    assertThat(onUi(() -> stage.getScene().getFocusOwner()))
        .as("the keyboard keeps its place")
        .isSameAs(tabbedTo);
  }

  @Test
  void theEarlierAnswerStaysInViewWhenALaterPassFails() throws Exception {
    openAnswer();
    provider.on(_ -> true, _ -> Act.fail(404, "No model"));
    press("#anotherRound", "#confirm");
    until(() -> has("#resume"));

    untilShown("Earlier answer · the newer one is not finished");
    assertThat(textOf(".answer-pane"))
        .containsSubsequence(
            "Earlier answer", Replies.DECISION, "Consensus", "Ship it in two releases.");
    screenshot("earlier-answer");
  }
}
