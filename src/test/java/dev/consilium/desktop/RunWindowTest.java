package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class RunWindowTest extends WithWindow {
  @Test
  void aRunIsShownLiveAndLooksTheSameAfterARestart() throws Exception {
    provider.on(
        a -> a.is("vote", "database") && a.solution().equals("A"),
        a -> Act.say(Replies.vote(a, "OBJECT", "It locks the table.")));
    openWindow();
    robot.clickOn("#problem").write("Shard?");
    click("#submit");
    untilAnswered();
    untilShown("Consensus, with 1 open objection");

    assertThat(textOf("#answer"))
        .containsSubsequence("Open objections", "It locks the table.", "Ship it in two releases.");
    showPanels();
    assertThat(textOf(".inspector")).contains("6 of 6", "83% (needs 80%)", "1 open");
    String before = textOf(".run-view") + textOf(".inspector");

    closeWindow();
    openWindow();
    untilAnswered();
    showPanels();
    assertThat(textOf(".run-view") + textOf(".inspector")).isEqualTo(before);
  }

  @Test
  void textStreamsIntoItsPanelAndStopKeepsWhatHadFinished() throws Exception {
    provider.on(
        a -> a.is("analysis", "database"),
        _ -> new Act.Say("Use **lock_timeout** and", Act.Ending.STALL));
    openWindow();
    ask("Shard?");
    showPanels();
    untilShown("Use lock_timeout and");
    untilShown("4 of 6");
    assertThat(textOf("#panel-B")).contains("Analysing", "claude-haiku-5-5");
    untilPainted();
    Region text = robot.lookup("#panel-B .virtualized-scroll-pane").query();
    assertThat(onUi(text::getHeight))
        .isGreaterThan(0.9 * onUi(() -> text.getParent().getLayoutBounds().getHeight()));

    click("#stop");
    untilShown("Stopped before the panel had finished.");
    await().until(() -> provider.openConnections() == 0);
    assertThat(textOf("#panel-A")).contains("Add the column");
  }

  @Test
  void theGraphHeatmapAndFindingsOpenTheirDetails() throws Exception {
    provider.on("vote", asked -> Replies.vote(asked, "CONCERNS", "Reason for " + asked.solution()));
    openWindow();
    click("#rules");

    click("2 rounds");
    ask("Shard?");
    untilAnswered();

    showProcess();
    click("#vote-AB");
    assertThat(textOf(".sheet-card"))
        .contains("Backend's vote on Database in round 2", "CONCERNS", "Reason for B");
    robot.type(KeyCode.ESCAPE);
    robot.interact(() -> robot.lookup("#vote-AB").query().requestFocus());
    robot.type(KeyCode.DOWN, KeyCode.ENTER);
    assertThat(textOf(".sheet-card")).contains("Infrastructure's vote on Database");
    robot.type(KeyCode.ESCAPE);
    press("#earlier", "#node-A");
    assertThat(textOf("#reviewLegend")).isEqualTo("6 settled\n");
    robot.clickOn(
        onUi(
            () -> {
              SVGPath lines =
                  robot.lookup("#reviewGraph").lookup(".edge:settled > .edge-line").query();
              String[] arrows = StringUtils.split(lines.getContent(), 'M');
              assertThat(arrows).as("those by and of Backend").hasSize(4);
              SVGPath one = new SVGPath();
              one.setContent("M" + arrows[0]);
              Bounds first = one.getLayoutBounds();
              return lines.localToScreen(first.getCenterX(), first.getCenterY());
            }));
    assertThat(textOf(".sheet-card"))
        .contains("Backend's review of Database\n", "The rollback is not rehearsed.");
    robot.type(KeyCode.ESCAPE);
    press("#findingsTab", "minor ×15");
    assertThat(textOf(".sheet-card"))
        .contains("One point, raised 15 times", "accepted it", "Rehearse the rollback first.");
  }

  @Test
  void switchingAwayDoesNotDisturbARunAndItsOldViewIsCollected() throws Exception {
    CompletableFuture<Void> go = provider.holds("meta");
    openWindow();
    ask("First problem");
    untilShown("6 of 6");
    showPanels();
    WeakReference<Node> panel = new WeakReference<>(onUi(() -> robot.lookup("#panel-A").query()));
    click("#fresh");
    untilShown("What are you about to decide?");
    go.complete(null);
    untilShown("Consensus");
    click("First problem");
    untilAnswered();

    await()
        .until(
            () -> {
              System.gc();
              return panel.get() == null;
            });
  }

  @Test
  void aMistakeIsExplainedAndTheProblemStays() throws Exception {
    openWindow();
    click("#expertPicker");
    click("#set-essentials");
    click("#pick-frontend_expert");
    robot.type(KeyCode.ESCAPE);
    ask("Shard?");

    untilShown("A panel needs 2 to 10 different experts, not 1");
    assertThat(textOf("#problem")).contains("Shard?");
    assertThat(provider.asked()).isEmpty();
  }
}
