package dev.consilium.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.run.Status;
import dev.consilium.testing.Faults;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import org.junit.jupiter.api.Test;

class EarlierRecordTest extends WithProvider {
  @Test
  void aLaterPassThatFailsLeavesTheRecordOfTheAnswerBeforeIt() {
    String id = consult("--json", "--memory-session", "s").json().path("id").asText();
    provider.on("vote", asked -> Replies.vote(asked, "OBJECT", "It fills the disk."));
    provider.on(asked -> asked.step().equals("resolution"), _ -> Faults.ALL.get("bad_key"));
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
