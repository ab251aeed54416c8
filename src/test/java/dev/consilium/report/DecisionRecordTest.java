package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.run.Status;
import dev.consilium.testing.Act;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class DecisionRecordTest extends WithProvider {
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

    provider.fails("notes", "overloaded");
    assertThat(consult().out())
        .startsWith("# Consensus (partial)")
        .contains("the assumptions are not listed", Replies.ANSWER);
  }

  @Test
  void aLaterPassThatFailsLeavesTheRecordOfTheAnswerBeforeIt() {
    String id = consult("--json", "--memory-session", "s").json().path("id").asText();
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "It fills the disk."));
    provider.fails("resolution", "bad_key");
    try (Consilium consilium = Consilium.open(environment)) {
      assertThat(
              consilium
                  .runs()
                  .anotherRound(id, "Disks are small.", ResumeOptions.AS_BEFORE)
                  .await()
                  .status())
          .isEqualTo(Status.FAILED);
    }

    for (String name : new String[] {id, "s"}) {
      assertThat(command("export", name, "--format", "adr").out())
          .containsSubsequence(
              "**Chosen:** " + Replies.DECISION,
              Replies.DECISION,
              "Consensus ·",
              "Ship it in two releases.",
              "## Dissent",
              "Raised after this answer",
              "It fills the disk.",
              "A later pass has no answer yet")
          .doesNotContain("Disks are small.", "no objection is open");
    }
  }
}
