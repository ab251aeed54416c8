package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DecisionWindowTest extends WithWindow {
  /** What each action does to the run is tested on the view models; this is their wiring. */
  @Test
  void everyWayOfSteeringIsReachedFromItsControl() throws Exception {
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on("meta", asked -> go.thenApply(_ -> Replies.usual(asked)).join());
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    openWindow();
    ask("Shard?");
    press("#addFact");
    until(() -> has("#prompt"));
    enter("#prompt", "The budget is zero");
    robot.type(KeyCode.ESCAPE);
    click("#addFact");
    robot.write("!");
    assertThat(typedIn("#prompt"))
        .as("typing adds to what was kept")
        .isEqualTo("The budget is zero!");
    press("#confirm");
    untilShown("Added.");
    go.complete(null);
    untilAnswered();

    press("F7 blocking", "Dismiss…");
    send("The table is tiny");
    untilShown("You dismissed the objection F7: The table is tiny");

    click("#assumptionsTab");
    assertThat(textOf("#assumptions"))
        .contains("You said so", "Guessed", "They move to a replica", "Read pg_stat_activity");
    press("Correct");
    robot.push(KeyCode.SHORTCUT, KeyCode.A).write("Sunday").type(KeyCode.ENTER);
    untilShown("answer 2");
    untilAnswered();
    press("#changesTab");
    untilShown("you corrected an assumption");

    press("#further", "One more round…", "#confirm");
    untilShown("answer 3");
    untilAnswered();
    press("#further", "Ask Database…");
    send("Why not MySQL?");
    untilShown("A quick take from database_expert.");
  }

  private void send(String text) {
    until(() -> has("#prompt"));
    enter("#prompt", text);
    press("#confirm");
  }

  @Test
  void aClaimOpensItsFindingARecordIsSavedAndOnePlainCallIsShown() throws Exception {
    provider.on(asked -> asked.part() == 1, _ -> Act.say("Ship it [F2]."));
    provider.on("single", _ -> "Just shard it.");
    openWindow();
    ask("Shard?");
    untilAnswered();
    click("F2");
    assertThat(textOf(".sheet-card")).contains("Finding F2", "The rollback is not rehearsed.");
    robot.type(KeyCode.ESCAPE);

    press("#further", "Save as a decision record…");
    until(() -> has("#folder"));
    enter("#folder", files.toString());
    press("#confirm");
    untilShown("0001-shard.md");

    press("#comparisonTab", "#compare");
    untilShown("Alone · 3 words · 1 call");
    assertThat(screen()).contains("Just shard it.", "Ship it [F2].");
  }

  @Test
  void anInventedQuotationIsFlaggedAndARealOneOpensItsPlace() throws Exception {
    provider.on(
        asked -> asked.part() == 1,
        _ ->
            Act.say(
                "It cascades [schema.sql, line 1: \"on delete cascade\"], and is audited [schema.sql, line 2: \"audit every row\"] (quotation 1: found at line 2). See [map.png].\n\nTwice [schema.sql: \"delete cascade\"]."));
    openWindow();
    drop(
        Files.writeString(files.resolve("schema.sql"), "create table t (\n  on delete cascade\n)"),
        Samples.png(files.resolve("map.png")));
    untilShown("map.png");
    ask("Shard?");
    untilAnswered();

    assertThat(textOf("#answer"))
        .containsSubsequence(
            "It cascades (schema.sql:2), and",
            "(NOT FOUND in schema.sql: “audit every row”). See (map.png, not checked).",
            "Twice (schema.sql:2).",
            "1 quotation of 4 could not be found")
        .doesNotContain("found at", "delete cascade");
    click("schema.sql:2");
    untilShown("Found at line 2: “on delete cascade”");
    until(
        () ->
            has(".source")
                && "  on delete cascade"
                    .equals(
                        robot
                            .lookup(".source")
                            .queryListView()
                            .getSelectionModel()
                            .getSelectedItem()));
  }
}
