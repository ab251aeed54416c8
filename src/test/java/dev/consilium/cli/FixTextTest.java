package dev.consilium.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.consilium.Consilium;
import dev.consilium.PanelRequest;
import dev.consilium.ResumeOptions;
import dev.consilium.support.Fix;
import dev.consilium.support.FixableException;
import dev.consilium.testing.Meter;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The engine names no flag, and the command adds its own. */
class FixTextTest extends WithProvider {
  private void assertFix(Fix fix, Consumer<Consilium> mistake, String arguments, String advice) {
    FixableException error;
    try (Consilium consilium = Consilium.open(environment)) {
      error = catchThrowableOfType(FixableException.class, () -> mistake.accept(consilium));
    }
    assertThat(error.fix()).contains(fix);
    assertThat(error.getMessage()).doesNotContainPattern(" --?[a-z]|consult ");
    assertThat(command(arguments.split(" ")).err())
        .contains(error.getMessage())
        .containsOnlyOnce(advice);
  }

  private static PanelRequest request() {
    return PanelRequest.of("Shard?");
  }

  @Test
  void aCapThatIsTooLow() {
    assertFix(
        Fix.RAISE_CAP,
        api -> api.consult(request().maxCost(0.001)),
        "-p Shard? --max-cost 0.001",
        "--max-cost");
    assertThat(consult("--max-cost", "0.001", "--dry-run").out()).containsOnlyOnce("--max-cost");
  }

  @Test
  void aRoomThatRunsIntoItsCap() {
    environment.put("ANTHROPIC_MODEL", "claude-opus-5-6");
    Meter meter = new Meter(_ -> Meter.OPUS);
    meter.reasoning = _ -> 30_000;
    provider.on(_ -> true, meter);

    Printed asked = command("ask", "@database Shard?", "--max-cost", "0.2");
    assertThat(asked.out()).contains("cost cap of $0.20").doesNotContain("--max-cost");
    assertThat(asked.err()).containsOnlyOnce("--max-cost");
    assertThat(command("export", "consult-1").err()).containsOnlyOnce("--max-cost");
  }

  @Test
  void somethingThatIsNotStored() {
    assertFix(
        Fix.LIST_SESSIONS,
        api -> api.rooms().room("consult-9"),
        "join consult-9",
        "consult sessions");
    assertFix(
        Fix.LIST_SESSIONS,
        api -> api.consult(PanelRequest.of("[[consult-9]]?")),
        "-p [[consult-9]]?",
        "consult sessions");
  }

  @Test
  void anUnknownExpert() {
    assertFix(
        Fix.LIST_EXPERTS,
        api -> api.consult(request().experts("bakend,database")),
        "-p Shard? -e bakend,database",
        "consult --list-experts");
  }

  @Test
  void aTeamOnOneProvider() {
    assertFix(
        Fix.CHOOSE_TEAM_OR_PROVIDER,
        api -> api.consult(request().team(true).provider("anthropic")),
        "-p Shard? -m team --provider anthropic",
        "leave out -m team");
  }

  @Test
  void noProvider() {
    use();
    assertFix(
        Fix.SET_UP_PROVIDER, api -> api.consult(request()), "ask Shard?", "--provider ollama");
  }

  @Test
  void aPartialAnswerThatIsResumed() {
    provider.on("meta", _ -> "Not JSON.");
    String id = consult("--json").json().path("id").asText();
    assertFix(
        Fix.RETRY_SEAT,
        api -> api.runs().resume(id, ResumeOptions.AS_BEFORE),
        "resume " + id,
        "--seat");
  }
}
