package dev.consilium.desktop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.stage.WindowEvent;
import org.fxmisc.richtext.StyledTextArea;
import org.junit.jupiter.api.Test;

/** The keyboard, quitting, zoom and scrolling. */
class ComfortWindowTest extends WithWindow {
  @Test
  void aRunIsMadeSearchedAndExportedByKeyboardAlone() throws Exception {
    openWindow();
    robot.push(KeyCode.SHORTCUT, KeyCode.L).write("Shard?").push(KeyCode.SHORTCUT, KeyCode.ENTER);
    untilAnswered();
    robot.push(KeyCode.SHORTCUT, KeyCode.F).write("REHEARSED");
    untilShown("review of");
    assertThat(textOf(".sheet-card")).contains("review of", "The rollback is not rehearsed.");
    robot.type(KeyCode.ESCAPE).push(KeyCode.SHORTCUT, KeyCode.E);
    until(() -> has("#copyExport") && !robot.lookup("#copyExport").query().isDisabled());
    robot.type(KeyCode.TAB, 7);
    assertThat(onUi(() -> stage.getScene().getFocusOwner().getId())).isEqualTo("confirm");
    robot.type(KeyCode.SPACE);
    untilShown("Saved ");
  }

  @Test
  void tabReachesTheGraphHeatmapAndFindingsAndComesRoundAgain() throws Exception {
    openWindow();
    ask("Shard?");
    untilAnswered();
    robot.push(KeyCode.SHORTCUT, KeyCode.I).push(KeyCode.SHORTCUT, KeyCode.L);
    until(() -> has("#vote-AB"));
    Map<String, String> reached = new LinkedHashMap<>();
    for (int press = 0; press < 80 && !reached.containsKey("problem"); press++) {
      robot.type(KeyCode.TAB);
      Node owner = onUi(() -> stage.getScene().getFocusOwner());
      reached.put("" + owner.getId(), "" + owner.getAccessibleText());
    }
    assertThat(reached)
        .containsKeys(
            "problem",
            "submit",
            "history",
            "settings",
            "changesFold",
            "decide",
            "position-A",
            "node-A",
            "take-A",
            "picturesTab")
        .containsEntry("vote-AB", "Backend's vote on Database: approve");
    assertThat(onUi(() -> robot.lookup(".review-graph").query().getAccessibleText()))
        .startsWith("Peer reviews: 6 settled");
  }

  @Test
  void quittingDuringARunAsksFirstAndARunThatEndsOutOfSightSaysSo() throws Exception {
    CompletableFuture<Void> go = provider.holds("meta");
    openWindow();
    ask("Shard?");
    untilShown("6 of 6");
    robot.interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    untilShown("A consultation is still going");
    click("Cancel");
    robot.push(KeyCode.SHORTCUT, KeyCode.N);
    go.complete(null);
    untilShown("A consultation has ended: Consensus.");
    click("Open");
    untilAnswered();
  }

  @Test
  void zoomSurvivesARestartAndTheShortcutsAreListed() throws Exception {
    openWindow();
    robot.push(KeyCode.SHORTCUT, KeyCode.EQUALS).push(KeyCode.SHORTCUT, KeyCode.EQUALS);
    closeWindow();
    openWindow();
    assertThat(onUi(() -> robot.lookup(".side").query().getLocalToSceneTransform().getMxx()))
        .isEqualTo(1.2);
    click("_Help");
    click("Keyboard shortcuts");
    assertThat(textOf(".sheet-card")).contains("Zoom in", "Find in this consultation");
  }

  @Test
  void streamingLeavesAReaderWhereTheyAreAndCodeCanBeCopied() throws Exception {
    String opening = "```sql\nselect 1;\nselect 2;\n```\n\n";
    provider.pace(Duration.ofMillis(25));
    // The panel would otherwise turn to the reviews before the reading is begun.
    provider.on(asked -> asked.step().equals("review"), _ -> new Act.Hang());
    CompletableFuture<String> analysis = new CompletableFuture<>();
    provider.on("analysis", _ -> analysis.join());
    openWindow();
    ask("Shard?");
    showPanels();
    analysis.complete(
        opening
            + IntStream.range(0, 300)
                .mapToObj(line -> "Line number " + line)
                .collect(joining("\n\n")));
    untilShown("Line number 60");
    StyledTextArea<?, ?> area = robot.lookup("#panel-A .styled-text-area").query();
    until(() -> area.getText().contains("Line number 70"));
    assertThat(onUi(area::getEstimatedScrollY)).as("it follows the stream").isPositive();
    robot.clickOn(area);
    for (int pages = 0; pages < 50 && onUi(area::getEstimatedScrollY) > 0; pages++) {
      robot.type(KeyCode.PAGE_UP, 4);
    }
    untilShown("Line number 280");
    assertThat(onUi(area::getEstimatedScrollY)).isZero();

    // The button follows the pointer from line to line, so it is pressed where it has appeared.
    Button copy = robot.lookup("#panel-A .copy-code").queryButton();
    robot.moveTo(onUi(() -> area.localToScreen(60, 24))).moveBy(2, 1);
    robot.interact(copy::fire);
    assertThat(onUi(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("select 1;\nselect 2;");
  }
}
