package dev.consilium.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.panel.PanelState;
import dev.consilium.planning.History;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.Replies;
import dev.consilium.testing.WithProvider;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What a run keeps, and what the user can change, when it is taken further. */
class ResumeCommandTest extends WithProvider {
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
  void aFollowUpKnowsWhatTheUserCorrected() {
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
    command("-p", "And then?", "--memory-session", "orders");

    assertThat(provider.asked("draft").getLast().prompt()).contains("The budget is frozen.");
  }
}
