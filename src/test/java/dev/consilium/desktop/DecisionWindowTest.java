package dev.consilium.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.Samples;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DecisionWindowTest extends WithWindow {
  /** What each action does to the run is tested on the view models; this is their wiring. */
  @Test
  void everyWayOfSteeringIsReachedFromItsControl() throws Exception {
    CompletableFuture<Void> go = provider.holdsAfterReviews();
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

    showProcess();
    press("#findingsTab", ".finding-id:blocking", "Dismiss…");
    send("The table is tiny");
    untilShown("You dismissed the objection");
    assertThat(textOf("#answer")).containsPattern("objection F\\d+: The table is tiny");

    click("#assumptionsFold");
    assertThat(textOf("#assumptions"))
        .contains("You said so", "Guessed", "They move to a replica", "Read pg_stat_activity");
    press("Change this…");
    untilShown("Reconsider · about $");
    robot.push(KeyCode.SHORTCUT, KeyCode.A).write("Sunday").type(KeyCode.ENTER);
    untilShown("You corrected an assumption");
    untilAnswered();
    untilShown("answer 2");
    assertThat(has("#reconsider")).as("a correction that was used is put away").isFalse();
    press("#changesFold");
    untilShown("you corrected an assumption");

    CompletableFuture<Void> edited = new CompletableFuture<>();
    provider.on("synthesis", _ -> edited.thenApply(_ -> "Rename it in place.").join());
    press("#anotherRound", "#confirm");
    untilShown("You asked for one more round");
    // Long enough to count as reading a first take. An answer that was asked for comes all the
    // same.
    robot.sleep(2500);
    edited.complete(null);
    untilShown("answer 3");
    assertThat(textOf("#thread"))
        .containsSubsequence(
            "Shard?", "Answer 1", "You corrected", "Answer 2", "You asked", "answer 3");
  }

  private void send(String text) {
    until(() -> has("#prompt"));
    enter("#prompt", text);
    press("#confirm");
  }

  @Test
  void aChangeOpensItsFindingAndARecordIsSaved() throws Exception {
    String same = "Keep the reports on the primary for now. ".repeat(8).strip();
    provider.on("draft", _ -> same + "\n\nShip it in one release.");
    provider.on("synthesis", _ -> same + "\n\nShip it in two releases.");
    openWindow();
    ask("Shard?");
    untilAnswered();
    click("#changesFold");
    assertThat(textOf("#changes")).contains("One release could not be undone").doesNotContain(same);
    assertThat(textOf("#changes .md-del") + textOf("#changes .md-ins"))
        .isEqualTo("one release\ntwo releases\n");
    click("#changes .md-fold");
    assertThat(textOf("#changes")).contains(same);
    click("#changes .md-note .md-link");
    assertThat(textOf(".sheet-card"))
        .contains("Finding F", "on the first take", "The rollback is not rehearsed.");
    robot.type(KeyCode.ESCAPE);

    robot.push(KeyCode.SHORTCUT, KeyCode.D);
    until(() -> has("#folder"));
    enter("#folder", files.toString());
    press("#confirm");
    untilShown("0001-shard.md");
  }

  @Test
  void theUsersOptionsAreRatedByNameAndEveryNewStepCanBeRead() throws Exception {
    provider.on("rate", asked -> Replies.ratings(asked, "OBJECT", "APPROVE"));
    openWindow();
    click("#nameOptions");
    robot.write("Shard now").type(KeyCode.ENTER).write("Wait");
    until(() -> has("#option-3"));
    ask("What now?");
    untilAnswered();

    showProcess();
    assertThat(textOf("#optionSection")).containsSubsequence("Shard now", "0%", "Wait", "100%");
    assertThat(textOf("#answer")).contains("The best case for Shard now", "The best case for Wait");
    Map.of(
            "#rating-B1",
            "It earns object",
            "#signoff-C",
            "I would act on it.",
            "#take-A",
            "Backend's review of the first take",
            "#cases",
            Replies.CASE)
        .forEach(
            (control, words) -> {
              click(control);
              assertThat(textOf(".sheet-card")).contains(words);
              robot.type(KeyCode.ESCAPE);
            });
  }

  @Test
  void aQuestionIsAnsweredInPlaceAndTheMissingExpertIsSeated() throws Exception {
    provider.on("frame", _ -> Script.frame());
    CompletableFuture<Void> go = provider.holdsAfterReviews();
    openWindow();
    ask("Shard?");
    untilShown("Assumed meanwhile: Yes, for up to 40 minutes");
    click("#answer-1");
    robot.write("No, on a replica");
    click("#fresh");
    click("#history .entry-title");
    until(() -> has("#answerText-1"));
    assertThat(typedIn("#answerText-1")).as("it outlives the page").isEqualTo("No, on a replica");
    click("#sendAnswer-1");
    untilShown("You said: No, on a replica");
    go.complete(null);
    untilAnswered();
    assertThat(provider.asked("synthesis").getLast().task()).contains("No, on a replica");

    click("#questionsFold");
    click("#seat");
    untilShown("You seated Security");
    untilAnswered();
    assertThat(screen()).contains("sign-off: 4 in favour").doesNotContain("lacks an expert");
  }

  @Test
  void anInventedQuotationIsFlaggedAndARealOneOpensItsPlace() throws Exception {
    provider.on(
        asked -> asked.step().equals("synthesis"),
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
    until(() -> has(".source .list-cell:cited"));
    assertThat(textOf(".source .list-cell:cited").lines())
        .containsExactlyInAnyOrder("2", "  on delete cascade");
  }
}
