package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.testing.Act;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Test;

class TroubleWindowTest extends WithWindow {
  @Test
  void aRetryShowsItsWaitAndItsReasonAndReplacesThePartialText() throws Exception {
    CompletableFuture<Act> refusal = new CompletableFuture<>();
    provider.times(1, asked -> asked.is("analysis", "database"), _ -> refusal.join());
    provider.times(1, asked -> asked.is("analysis", "database"), _ -> Act.end(Act.Ending.CUT));
    openWindow();
    ask("Shard?");
    showPanels();
    refusal.complete(new Act.Fail(429, "{}", Map.of("retry-after", "6")));
    untilShown("Retrying in ");
    untilShown("limiting the rate");
    until(
        () ->
            robot.lookup(".label").<Labeled>queryAll().stream()
                .anyMatch(
                    label -> Strings.CS.contains(label.getText(), "Database is retrying in ")));
    untilShown("To the answer");
    await().atMost(patience()).until(() -> textOf("#panel-B").contains("Add the column"));
    assertThat(textOf("#panel-B")).doesNotContain("Half a thought", "limiting");
  }

  @Test
  void closingTheWindowLeavesARunThatResumes() throws Exception {
    provider.on(asked -> asked.step().matches("meta|challenge"), _ -> new Act.Hang());
    openWindow();
    ask("Shard?");
    untilShown("6 of 6");
    untilShown("3 findings so far");
    closeWindow();
    provider.forgetRules();
    openWindow();
    click("#resume");
    untilAnswered();
    assertThat(provider.asked("review")).hasSize(9);
  }

  @Test
  void aBackupIsOfferedForADamagedDatabase() throws Exception {
    command("-p", "Before the damage");
    Files.writeString(home.resolve("sessions/consilium.mv.db"), "x".repeat(9000));
    openWindow();
    click("Restore the backup");
    untilShown("Restored 1 session");
    untilShown("Before the damage");
    assertThat(consilium.sessions().damage()).isEmpty();
  }

  @Test
  void withNoStoreTheAnswerIsStillShownAndCanBeCopied() throws Exception {
    Files.writeString(home.resolve("sessions"), "not a folder");
    openWindow();
    ask("Shard?");
    untilAnswered();
    untilShown("held only in memory");
    click("#copyAnswer");
    assertThat(onUi(() -> Clipboard.getSystemClipboard().getString()))
        .contains("Ship it in two releases.");
  }

  @Test
  void onlyAClickOpensALinkAndOnlyToTheWeb() throws Exception {
    provider.on(
        asked -> asked.step().equals("synthesis"),
        _ ->
            Act.say(
                "[docs](https://example.org/a) and [run](file:///etc/passwd) ![pixel](https://example.org/p.png)"));
    openWindow();
    ask("Shard?");
    untilAnswered();
    assertThat(browsed).isEmpty();
    click("docs");
    assertThat(browsed).containsExactly("https://example.org/a");
    assertThat(textOf("#answer")).contains("[run](file:///etc/passwd)", "![pixel]");
  }
}
