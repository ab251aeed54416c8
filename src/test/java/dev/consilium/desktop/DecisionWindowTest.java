package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class DecisionWindowTest extends WithWindow {
  private void answered() throws Exception {
    openWindow();
    ask("Shard?");
    untilAnswered();
  }

  @Test
  void aCorrectedAssumptionReachesTheNextPromptsWithoutNewAnalyses() throws Exception {
    answered();
    assertThat(screen())
        .as("the default view is calm")
        .contains("Set the lock timeout.")
        .doesNotContain("On caution.", "Reports run on the primary");
    int before = provider.asked().size();
    provider.on(
        asked -> asked.part() == 1,
        _ ->
            Act.say(
                "## Recommendation\n\nRename it in place.\n\n## Next steps\n\n1. Set the lock timeout."));
    click("#assumptionsTab");
    assertThat(textOf("#assumptions"))
        .contains("You said so", "Guessed", "They move to a replica", "Read pg_stat_activity");
    click("Correct");
    robot.push(KeyCode.SHORTCUT, KeyCode.A).write("Sunday is free").type(KeyCode.ENTER);
    untilShown("answer 2");
    untilAnswered();

    assertThat(provider.asked().stream().skip(before))
        .isNotEmpty()
        .allMatch(
            asked ->
                asked
                        .task()
                        .contains("\"No downtime is allowed\" is wrong. In fact: Sunday is free")
                    && !asked.step().equals("analysis"));
    click("#changesTab");
    assertThat(textOf("#answer"))
        .contains(
            "you corrected an assumption",
            "Was: Ship it in two releases.",
            "Now: Rename it in place.")
        .doesNotContain("Now: Set the lock");
  }

  @Test
  void aFactAddedDuringTheRunReachesEveryLaterCallAndTheReport() throws Exception {
    CompletableFuture<Void> go = new CompletableFuture<>();
    provider.on("meta", asked -> go.thenApply(_ -> Replies.usual(asked)).join());
    openWindow();
    ask("Shard?");
    untilShown("6 of 6");
    int before = provider.asked().size();
    click("#addFact");
    enter("#prompt", "The budget is zero");
    click("#confirm");
    untilShown("Added.");
    go.complete(null);
    untilAnswered();

    assertThat(provider.asked().stream().skip(before))
        .hasSize(12)
        .allMatch(asked -> asked.task().contains("<fact>The budget is zero</fact>"));
    assertThat(command("export", "Shard?").out())
        .containsSubsequence("Facts that you added", "The budget is zero");
  }

  @Test
  void afterwardsAFindingIsDismissedAnExpertQuestionedAndARoundAdded() throws Exception {
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    answered();
    click("F7 blocking");
    click("Dismiss…");
    enter("#prompt", "The table is tiny");
    click("#confirm");
    untilShown("You dismissed the objection F7: The table is tiny");
    assertThat(textOf("#headline").strip()).isEqualTo("Consensus");

    click("#further");
    click("Ask Database…");
    enter("#prompt", "Why not MySQL?");
    click("#confirm");
    untilShown("A quick take from database_expert.");
    assertThat(provider.asked("question"))
        .singleElement()
        .matches(asked -> asked.task().contains("Why not MySQL?"));

    until(() -> !has("#stop"));
    click("#further");
    click("One more round…");
    click("#confirm");
    untilShown("round 2 of 2");
    untilAnswered();
    assertThat(provider.asked("vote"))
        .hasSize(12)
        .last()
        .matches(asked -> asked.task().contains("The table is tiny"));
  }

  @Test
  void anInventedQuotationIsFlaggedAndARealOneOpensItsPlace() throws Exception {
    provider.on(
        asked -> asked.part() == 1,
        _ ->
            Act.say(
                "It cascades [schema.sql, line 1: \"on delete cascade\"], and is audited [schema.sql, line 2: \"audit every row\"] (quotation 1: found at line 2). See [map.png]."));
    openWindow();
    drop(
        Files.writeString(files.resolve("schema.sql"), "create table t (\n  on delete cascade\n)"),
        Samples.png(files.resolve("map.png")));
    untilShown("map.png");
    ask("Shard?");
    untilAnswered();

    assertThat(textOf("#answer"))
        .containsSubsequence(
            "(found at line 2)",
            "audit every row\"] (NOT FOUND)",
            "(cannot be checked)",
            "1 quotation of 3 could not be found")
        .containsOnlyOnce("found at");
    click("found at line 2");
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

  @Test
  void movementIsShownAndClaimsLeadToTheirFindings() throws Exception {
    provider.on("review", _ -> Replies.review("major", "The rollback is not rehearsed."));
    provider.on(asked -> asked.part() == 1, _ -> Act.say("Ship it [F2]."));
    answered();
    click("F2");
    assertThat(textOf(".sheet-card")).contains("Finding F2", "The rollback is not rehearsed.");
    robot.type(KeyCode.ESCAPE);
    click("#movementTab");
    assertThat(textOf("#answer"))
        .contains("Every expert was the same model", "Add the column", "My position stands.");
    click("#reasoningTab");
    assertThat(StringUtils.substringAfter(textOf("#answer"), "does not mention"))
        .contains("[F1]")
        .doesNotContain("[F2]");
  }

  @Test
  void theRecordIsSavedAndOnePlainCallIsShownBesideThePanel() throws Exception {
    provider.on("single", _ -> "Just shard it.");
    answered();
    click("#further");
    click("Save as a decision record…");
    until(() -> has("#folder"));
    enter("#folder", files.toString());
    click("#confirm");
    untilShown("0001-shard.md");

    click("#comparisonTab");
    click("#compare");
    untilShown("Alone · 3 words · 1 call");
    assertThat(screen()).contains("Just shard it.", "Ship it in two releases.");
    assertThat(provider.asked("single"))
        .extracting(Asked::model)
        .containsExactly("claude-sonnet-5-6");
  }
}
