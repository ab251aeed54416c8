package dev.consilium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.panel.PanelState;
import dev.consilium.planning.History;
import dev.consilium.support.Markdown;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a run keeps, and what the user can change, when it is taken further. */
class ResumeCommandTest extends WithProvider {
  @Test
  void anOptionBeforeASubcommandIsRefusedAndNotDropped() {
    Printed printed = command("--provider", "google", "ask", "Which index?");

    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("Put --provider after ask");
    assertThat(provider.asked()).isEmpty();
  }

  @Test
  void aRunKeepsItsOwnCapUntilGivenAnother() {
    stopAtACapOf80Cents();
    int asked = provider.asked().size();

    assertThat(command("resume").err()).contains("the cost cap of $0.80", "--max-cost");
    assertThat(provider.asked()).hasSize(asked);
    assertThat(command("resume", "export", "--max-cost", "5").status()).isZero();
  }

  @Test
  void aRunStoppedByItsCapNamesTheFlagOnlyToTheCommandsUser() {
    assertThat(stopAtACapOf80Cents().err()).containsOnlyOnce("--max-cost");

    Printed exported = command("export", "export");
    assertThat(exported.out()).contains("Stopped at the cost cap").doesNotContain("--max-cost");
    assertThat(exported.err()).containsOnlyOnce("--max-cost");
  }

  /** The estimate fits the cap, but the chair then reasons for longer than the cap allows. */
  private Printed stopAtACapOf80Cents() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    Meter meter = new Meter(_ -> Meter.OPUS);
    meter.reasoning = asked -> asked.step().equals("synthesis") ? 30_000 : 0;
    provider.on(_ -> true, meter);
    Printed stopped = consult("--max-cost", "0.80", "--memory-session", "export");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.err()).contains("Stopped at the cost cap");
    return stopped;
  }

  @Test
  void theChairsLostCallCanBeRetried() {
    AtomicBoolean broken = new AtomicBoolean(true);
    provider.on("meta", asked -> broken.get() ? "Not JSON." : Replies.usual(asked));
    assertThat(command("-p", "Shard?").err()).contains("--seat chair");

    broken.set(false);
    assertThat(
            command("resume", "--seat", "chair", "--json").json().path("partial").asBoolean(true))
        .isFalse();
    assertThat(provider.asked("meta")).as("two unreadable replies, and the retry").hasSize(3);
  }

  @Test
  void aFollowUpKnowsWhatTheUserCorrected() throws Exception {
    String id =
        command("-p", "Shard?", "--memory-session", "orders", "--json").json().path("id").asText();
    try (Consilium consilium = Consilium.open(environment)) {
      PanelState run =
          consilium
              .runs()
              .anotherRound(id, "The budget is frozen.", ResumeOptions.AS_BEFORE)
              .await();
      assertThat(History.account(run)).contains("The user added: The budget is frozen.");
    }
  }

  @Test
  void bracketsAndAnnotationsInCodeAreOnlyText() {
    JsonNode result =
        command("ask", "Do Lombok @Data entities suit a REST API? See [[run-targets]]", "--json")
            .json();

    assertThat(result.path("questions").toString()).doesNotContain("mentioned");
    assertThat(result.path("responses")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jdbc:postgresql://h/db?user=a&password=Hunter2Secret9|jdbc:postgresql://h/db?user=a&password=[redacted]",
        "DB_PASSWORD=Zq8xLm2Pw|DB_PASSWORD=[redacted]",
        "postgres://app:ab/cdEF12345@db/x|postgres://app:[redacted]@db/x",
        "postgres://app:Sup3r@Secret99@db/x|postgres://app:[redacted]@db/x",
        "http://api:8080/users/a@b.example|http://api:8080/users/a@b.example",
        "password = sha256(input)|password = sha256(input)"
      })
  void passwordsAreMaskedAndCodeIsNot(String typed, String stored) {
    JsonNode result = command("ask", typed, "--json").json();

    assertThat(result.at("/questions/0/text").asText()).isEqualTo(stored);
    assertThat(result.path("notes")).hasSize(typed.equals(stored) ? 0 : 1);
  }

  @Test
  void codeUnderADetailsTagIsLeftAsWritten() {
    assertThat(
            Markdown.block(
                "<details><summary>Code</summary>\n```java\nList<String> ids;\n```\n</details>"))
        .contains("\\<details>", "\nList<String> ids;\n", "\\</details>");
  }
}
