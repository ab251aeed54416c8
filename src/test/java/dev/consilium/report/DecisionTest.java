package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.support.Json;
import dev.consilium.testing.Act;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DecisionTest extends WithProvider {
  @Test
  void theRecordIsWrittenWithNoCallAndTakesTheNextNumber() throws IOException {
    provider.times(
        1,
        asked -> asked.step().equals("vote"),
        asked -> Act.say(Replies.vote(asked, "OBJECT", "It locks the table.")));
    String id = consult("--json").json().path("id").asText();
    int calls = provider.asked().size();
    for (String name :
        List.of("0007-use-postgres.md", "0012-drop-redis.md", "2026-01-05-notes.md", "README.md")) {
      Files.createFile(files.resolve(name));
    }
    command("export", id, "--format", "adr", "-o", files.toString());

    assertThat(files.resolve("0013-is-this-migration-safe.md"))
        .content()
        .containsSubsequence(
            "status: proposed",
            "Is this migration safe?",
            "Considered Options",
            "Renaming in place breaks old pods.",
            "Ship it in two releases.",
            "A week, for safety.",
            "Cheap until the old column is dropped.",
            "## Dissent",
            "It locks the table.",
            "They move to a replica",
            "the same model");
    assertThat(provider.asked()).hasSize(calls);
  }

  @Test
  void thinOrLostNotesStillYieldTheAnswerAndAreMarkedMissing() {
    provider.on(
        "notes",
        asked ->
            Replies.json(
                Replies.notes(asked)
                    .put("caveats", "")
                    .put("assumptions", "none")
                    .without("reversal")));
    JsonNode thin = consult("--json").json();
    assertThat(thin.path("missing").toString())
        .isEqualTo("[\"caveats\",\"reversal\",\"assumptions\"]");
    assertThat(command("export", thin.path("id").asText(), "--format", "adr").out())
        .containsSubsequence("Cost of reversal", "*Missing");

    provider.on(asked -> asked.step().equals("notes"), _ -> Faults.ALL.get("overloaded"));
    assertThat(consult().out())
        .startsWith("# Consensus (partial)")
        .contains("the assumptions are not listed", Replies.ANSWER);
  }

  @Test
  void evaluationCountsFlawsForThePanelOneCallAndTheBest() throws IOException {
    Iterator<String> singles = List.of("Nothing.", "Use a LOCK TIMEOUT.").iterator();
    provider.on("single", _ -> singles.next());
    Path cases =
        Files.writeString(
            files.resolve("cases.jsonl"),
            Json.write(
                Map.of(
                    "id",
                    "one",
                    "problem",
                    "Safe?",
                    "flaws",
                    List.of(
                        Map.of("pattern", "lock.timeout"),
                        Map.of("pattern", "two releases"),
                        Map.of("pattern", "zebra")))));

    assertThat(command("evaluate", cases.toString(), "--best-of", "2").out())
        .contains(
            "| all | panel | 2 of 3 |",
            "| all | one call | 0 of 3 | 1 | 1 |",
            "| all | best of 2 | 1 of 3 | 4 | 2 |");
    assertThat(provider.asked("single"))
        .hasSize(2)
        .noneMatch(asked -> asked.prompt().contains("panel"));
  }
}
