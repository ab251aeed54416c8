package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** What review changed, and the rest of what stands beside the answer. */
class NotesTest extends WithProvider {
  private static final String FAULT = "The migration waits for ever on a lock.";

  /** Backend and Database find the same fault in the first take, in other words. */
  private void findOneFaultTwice(String severity) {
    provider.on("review", _ -> Replies.json(Replies.reply("Sound.")));
    provider.on(
        asked -> asked.reviewsFirstTake() && asked.expert().startsWith("database"),
        _ -> Act.say(Replies.review(severity, FAULT)));
    provider.on(
        asked -> asked.reviewsFirstTake() && asked.expert().startsWith("backend"),
        _ -> Act.say(Replies.review(severity, "No timeout is set.")));
  }

  private static ObjectNode withPoint(Asked asked, String leftOut) {
    ObjectNode notes = Replies.notes(asked);
    notes
        .withArrayProperty("points")
        .addObject()
        .put("title", "Unbounded lock wait")
        .put("left_out", leftOut)
        .putArray("findings")
        .add("F1")
        .add("[F2]")
        .add("F99");
    return notes;
  }

  private String export(JsonNode result, String format) {
    return command("export", result.path("id").asText(), "--format", format).out();
  }

  @Test
  void codeFindsEachChangeAndTheNotesSayWhyAndWhoCaughtIt() {
    findOneFaultTwice("major");
    provider.on(
        "draft",
        _ ->
            "Ship it in one release.\n\nThis stays.\n\nBuy a bigger server first.\n\nSo does this.");
    provider.on(
        "synthesis",
        _ ->
            "Ship it in two releases.\n\nThis stays.\n\nSo does this.\n\n```sql\nset lock_timeout = '2s';\n```");
    provider.on(
        "notes",
        asked -> {
          ObjectNode notes = Replies.notes(asked);
          ArrayNode changes = notes.putArray("changes");
          changes
              .addObject()
              .put("number", 1)
              .put("reason", "Old pods need the column")
              .putArray("sources")
              .add("challenge")
              .add("F99")
              .add("user");
          ArrayNode sources =
              changes
                  .addObject()
                  .put("number", 3)
                  .put("reason", "The lock wait had no bound")
                  .putArray("sources");
          asked.all("id=\"(F\\d+)\"[^>]*>\\s*" + FAULT).stream().limit(1).forEach(sources::add);
          changes.addObject().put("number", 4).put("reason", "An invented change");
          return Replies.json(notes);
        });
    JsonNode result = consult("--json").json();
    JsonNode changes = result.path("changes");

    assertThat(changes.findValuesAsText("before"))
        .containsExactly("Ship it in one release.", "Buy a bigger server first.", "");
    assertThat(changes.findValuesAsText("reason"))
        .containsExactly("Old pods need the column", "null", "The lock wait had no bound");
    assertThat(changes.at("/0/caught_by")).containsExactly(result.at("/cases/0/expert"));
    assertThat(changes.at("/2/caught_by/0").asText()).isEqualTo("database_expert");
    assertThat(result.path("answer_refers_to")).containsExactly(changes.at("/2/findings/0"));
    assertThat(result.path("findings"))
        .filteredOn(finding -> finding.path("open").asBoolean())
        .extracting(finding -> finding.path("raised_by").asText())
        .containsExactly("backend_expert");
    assertThat(export(result, "markdown"))
        .containsSubsequence(
            "What review changed",
            "Cut “Buy a bigger server first.”",
            "The lock wait had no bound (caught by Database: F")
        .contains("led to no change")
        .doesNotContain("invented");
    assertThat(export(result, "html"))
        .containsSubsequence(
            "Old pods need the column",
            "<span>Ship it in </span><del>one release</del><ins>two releases</ins>");
  }

  @Test
  void anAnswerThatIsTheFirstTakeSaysThatReviewChangedNothing() {
    provider.on("synthesis", _ -> Replies.FIRST_TAKE + "\n");
    JsonNode result = consult("--json").json();

    assertThat(result.path("changes")).isEmpty();
    assertThat(List.of(export(result, "markdown"), export(result, "html")))
        .allMatch(text -> text.contains("Review changed nothing."));
  }

  @Test
  void aSeriousPointThatIsLeftOutIsListedOnceWithTheReason() {
    findOneFaultTwice("major");
    provider.on(
        "notes",
        asked -> Replies.json(withPoint(asked, "The table is idle at night.").without("changes")));
    JsonNode result = consult("--json").json();

    assertThat(result.path("left_out").toString()).isEqualTo("[\"F1\",\"F2\"]");
    assertThat(command("export", result.path("id").asText(), "--full").out())
        .contains(
            "[F1, F2] Unbounded lock wait: The table is idle at night.",
            FAULT,
            "No timeout is set.");
    assertThat(result.at("/assumptions/1/check").asText()).isEqualTo("Read pg_stat_activity");
  }

  @Test
  void groupingObjectionsHidesNeitherTheirWordsNorThatTheyAreOpen() {
    findOneFaultTwice("blocking");
    provider.on("signoff", _ -> Replies.json(Replies.reply("Fine.")));
    provider.on("notes", asked -> Replies.json(withPoint(asked, "It is a false alarm.")));

    assertThat(StringUtils.substringBefore(consult().out(), Replies.ANSWER))
        .contains("2 open objections", "### Unbounded lock wait", FAULT, "No timeout is set.")
        .containsOnlyOnce("###");
  }

  @Test
  void theChairBreaksATieAndOnlyAmongTheBest() {
    provider.on(
        "vote",
        asked ->
            Replies.vote(asked, asked.solution().equals("A") ? "CONCERNS" : "APPROVE", "Reason."));
    provider.on("notes", asked -> Replies.json(Replies.notes(asked).put("choice", "C")));
    assertThat(consult("--json").json().path("chosen").asText()).isEqualTo("infrastructure_expert");

    provider.on("notes", asked -> Replies.json(Replies.notes(asked).put("choice", "A")));
    assertThat(consult("--json").json().path("chosen").isNull()).isTrue();
  }

  @Test
  void withoutNotesTheChangesAreStillShownAndTheChairCanBeRetried() {
    provider.fails("notes", "garbage");
    JsonNode result = consult("--json").json();

    assertThat(result.path("outcome").asText()).isEqualTo("Consensus (partial)");
    assertThat(result.path("changes").findValuesAsText("after"))
        .contains("Ship it in two releases.");
    assertThat(List.of(result.path("decision"), result.path("chosen"))).allMatch(JsonNode::isNull);
    assertThat(List.of("markdown", "html", "adr"))
        .allMatch(format -> export(result, format).contains("Ship it in two releases."));

    provider.forgetRules();
    assertThat(command("resume", "--seat", "chair").out())
        .startsWith("# " + Replies.DECISION)
        .doesNotContain("partial");
  }

  @Test
  void oneFindingOfTheChairsCanNameSeveralSolutionsAndOneChangeAnswerSeveralFindings() {
    provider.on(
        "meta",
        _ ->
            Replies.json(
                Replies.raising(
                    Replies.reply("They differ."), "major", "Nobody backs it up.", "A", "C")));
    provider.on(
        "amendment",
        asked -> {
          ObjectNode reply = Replies.reply("Amended.");
          reply
              .withArrayProperty("answers")
              .addObject()
              .put("finding", String.join(", ", asked.findingIds()))
              .put("agreed", true)
              .put("text", "Take a snapshot first.");
          return Replies.json(reply);
        });
    JsonNode findings = consult("--json").json().path("findings");

    assertThat(findings)
        .filteredOn(finding -> finding.path("raised_by").asText().equals("chair"))
        .extracting(finding -> finding.path("solution").asText())
        .containsExactly("backend_expert", "infrastructure_expert");
    assertThat(findings.findValuesAsText("accepted")).hasSize(8).containsOnly("true");
  }

  @Test
  void anAnswerInAnotherLanguageLosesNothing() {
    provider.on("frame", _ -> Replies.json(Replies.asking(Replies.frame("列名迁移"), "表有多少行？", "一百万")));
    provider.on("draft", _ -> "## 建议\n\n可以一次发布完成迁移，无需停机。");
    provider.on("synthesis", _ -> "## 建议\n\n可以分两次发布完成迁移，无需停机。");
    provider.on(
        "notes",
        asked ->
            Replies.json(
                Replies.notes(asked).put("summary", "分两次发布。").put("reversal", "删除旧列之前都可撤销。")));
    JsonNode result = command("-p", "这次迁移安全吗？", "--json").json();

    assertThat(result.path("missing")).isEmpty();
    assertThat(result.path("changes")).hasSize(1);
    assertThat(export(result, "html"))
        .containsSubsequence("列名迁移", "分两次发布。", "表有多少行？", "<del>一</del><ins>分两</ins>");
    assertThat(export(result, "adr"))
        .containsSubsequence("**分两次发布。**", "### 建议", "删除旧列之前都可撤销。")
        .doesNotContain("Missing");
  }

  @Test
  void citationsAreCheckedAndShortInTheFirstTakeTheAnswerAndItsChanges() throws IOException {
    provider.on("draft", _ -> "It is audited [schema.sql, line 2: \"audit every row\"].");
    provider.on(
        "synthesis",
        _ ->
            "It cascades [schema.sql, line 9: \"on delete cascade\"] (quotation 7: found at line 9).");
    provider.on(
        "rate",
        asked ->
            Replies.ratings(asked, "CONCERNS")
                .replace(
                    "stated load", "load [schema.sql:1 ✓] [schema.sql: \\\"no such words\\\"]"));
    provider.on(
        "signoff",
        asked ->
            Replies.vote(asked, "CONCERNS", "See [schema.sql:1 ✓] [schema.sql: \"nor these\"]."));
    provider.on(
        "notes",
        asked ->
            Replies.json(Replies.notes(asked).put("summary", "Keep it [schema.sql:1 ✓]."))
                .replace("undone", "[schema.sql:1 ✓]")
                .replace("downtime", "[schema.sql:1 ✓]"));
    JsonNode result =
        consult(
                "--json",
                "--option",
                "Keep it",
                "-a",
                Files.writeString(
                        files.resolve("schema.sql"), "create table t (\n  on delete cascade\n)")
                    .toString())
            .json();

    assertThat(provider.asked())
        .filteredOn(Asked::reviewsFirstTake)
        .hasSize(3)
        .allMatch(asked -> asked.task().contains("NOT FOUND"));
    assertThat(result.path("answer").asText()).doesNotContain("quotation 7");
    for (String format : List.of("markdown", "html", "adr")) {
      assertThat(export(result, format).replaceAll("</?a\\b[^>]*>", ""))
          .as(format)
          .contains("It cascades [schema.sql:2 ✓].", "NOT FOUND in schema.sql: “nor these”")
          .doesNotContain(":1 ✓", "line 9", "line 2: ", "schema.sql: \"", "schema.sql: &quot;");
    }
  }
}
