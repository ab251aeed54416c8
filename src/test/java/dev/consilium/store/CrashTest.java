package dev.consilium.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.consilium.Consilium;
import dev.consilium.ResumeOptions;
import dev.consilium.panel.PanelState;
import dev.consilium.run.Status;
import dev.consilium.testing.Act;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real processes, killed and crowded. The long versions are tagged {@code soak}. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class CrashTest extends WithProvider {
  @BeforeEach
  void keepTheKeyInTheFile() throws IOException {
    Files.writeString(
        home.resolve(".env"),
        "ANTHROPIC_API_KEY="
            + environment.remove("ANTHROPIC_API_KEY")
            + "\nCONSULT_MAX_PER_HOUR=999\nCONSULT_MAX_PER_DAY=999\nCONSULT_MAX_COST_PER_DAY=999\n");
  }

  @AfterEach
  void theKeyIsNowhereElse() throws IOException {
    assertThat(Samples.holding(home, FakeProvider.KEYS.get("anthropic"))).containsExactly(".env");
  }

  private Process start(String problem) throws IOException {
    return process("-p", problem + " with key " + FakeProvider.KEYS.get("anthropic"))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  @Test
  void threeKilledRunsResume() throws Exception {
    kill(3);
  }

  @Test
  @Tag("soak")
  void aHundredKilledRunsResume() throws Exception {
    kill(100);
  }

  private void kill(int runs) throws Exception {
    int whole = consult("--json").json().at("/usage/calls").asInt();
    provider.pace(Duration.ofMillis(4));
    Random random = new Random(runs);
    IntSummaryStatistics stored = new IntSummaryStatistics();
    while (stored.getCount() < runs) {
      int fatalCall = provider.asked().size() + 1 + random.nextInt(whole);
      Process victim = start("Run " + stored.getCount());
      await()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(1))
          .atMost(Duration.ofSeconds(60))
          .until(() -> provider.asked().size() >= fatalCall);
      Thread.sleep(random.nextInt(40));
      victim.destroyForcibly().waitFor();
      try (FakeProvider second = new FakeProvider();
          Consilium consilium = Consilium.open(withoutKey(second))) {
        PanelState left = consilium.run(consilium.sessions().entries().getFirst().id());
        if (!left.status().isAnswered()) {
          PanelState done =
              consilium.runs().resume(left.spec().id(), ResumeOptions.AS_BEFORE).await();
          assertThat(done.status()).isEqualTo(Status.CONSENSUS);
          assertThat(second.asked())
              .as("no stored call is repeated")
              .hasSize(whole - left.replies().size());
          stored.accept(left.replies().size());
        }
        assertThat(consilium.sessions().damage()).isEmpty();
      }
    }
    System.out.println("Killed runs, by calls stored: " + stored);
  }

  private Map<String, String> withoutKey(FakeProvider server) {
    Map<String, String> values = server.environment(home, "anthropic");
    values.remove("ANTHROPIC_API_KEY");
    return values;
  }

  @Test
  void eightCommandsAtOnceOnANewStoreAllFinishAndAreListed() throws Exception {
    List<Process> commands = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      commands.add(start("Problem " + i));
    }
    for (Process each : commands) {
      assertThat(each.waitFor()).isZero();
    }
    assertThat(command("sessions", "--json").json().findValuesAsText("status"))
        .hasSize(8)
        .containsOnly("consensus");
  }

  @Test
  void aRunThatAnotherProcessIsMakingCannotBeResumed() throws Exception {
    provider.on(_ -> true, _ -> new Act.Hang());
    Process owner = start("Busy");
    await().atMost(Duration.ofSeconds(60)).until(() -> provider.asked().size() == 5);
    String id = command("sessions", "--json").json().at("/0/entries/0/id").asText();
    assertThat(command("resume", id).err()).contains("still going");

    owner.destroyForcibly().waitFor();
    provider.forgetRules();
    assertThat(command("resume").status()).isZero();
  }
}
