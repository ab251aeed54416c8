package dev.consilium;

import static dev.consilium.testing.FakeGateway.KEY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithGateway;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which connection and model each seat gets, and who therefore reads the problem. */
class ChoosingModelsTest extends WithGateway {
  private void openRouter() {
    service("OPENROUTER", "/api/v1");
    gateway.lists(
        "/api/v1",
        Stream.of(
                "anthropic/claude-haiku-5.5",
                "anthropic/claude-opus-5.6",
                "openai/gpt-6-luna",
                "openai/gpt-6.2-sol",
                "google/gemini-3.5-flash-lite")
            .map(id -> priced(id, "0.000001", "0.000002"))
            .toArray(String[]::new));
  }

  /** The three experts' models and then the chair's. */
  private List<String> seats(String... arguments) {
    Printed printed = consult(ArrayUtils.addAll(arguments, "--dry-run", "--json"));
    assertThat(printed.status()).as(printed.err()).isZero();
    return printed.json().path("models").valueStream().map(JsonNode::asText).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "fast, haiku-5-5, haiku-5-5",
    "balanced, haiku-5-5, sonnet-5-6",
    "best, opus-5-6, opus-5-6"
  })
  void aPresetChoosesTheTiers(String preset, String experts, String chair) {
    use("anthropic");
    assertThat(seats("--preset", preset))
        .endsWith("anthropic/claude-" + experts, "anthropic/claude-" + chair);
  }

  @Test
  void namedModelsOverrideTheSettingsAndSurviveAResume() {
    use("anthropic", "openai");
    environment.put("CONSULT_CHAIR_MODEL", "claude-haiku-5-5");
    provider.on(_ -> true, _ -> Act.fail(402, "No credit"));
    assertThat(
            consult("--model", "gpt-6.2-sol", "--chair-model", "anthropic/claude-opus-5-6")
                .status())
        .isEqualTo(1);
    provider.forgetRules();
    provider.forgetRequests();
    assertThat(command("resume").status()).isZero();
    assertThat(provider.asked().stream().map(Asked::model))
        .containsOnly("gpt-6.2-sol", "claude-opus-5-6");
  }

  @Test
  void aNameThatTheGatewayListsStaysThere() {
    use("anthropic");
    openRouter();
    assertThat(seats("--provider", "openrouter", "--model", "anthropic/claude-opus-5.6"))
        .first()
        .isEqualTo("openrouter/anthropic/claude-opus-5.6");
    assertThat(seats("--model", "openrouter/openai/gpt-6-luna"))
        .allMatch(model -> model.startsWith("openrouter/"));
    assertThat(seats("--model", "anthropic/claude-opus-5-6"))
        .allMatch(model -> model.startsWith("anthropic/"));
  }

  @Test
  void anExportedKeyGainsNoReaders() {
    use("openai", "google");
    openRouter();
    environment.putAll(Map.of("ANTHROPIC_AUTH_TOKEN", KEY, "ANTHROPIC_BASE_URL", gateway.url()));
    assertThat(seats()).allMatch(model -> model.startsWith("openai/"));
    panel("-m", "team");
    assertThat(gateway.seen()).isEmpty();
    environment.put("CONSULT_TEAM", "openai,openrouter");
    assertThat(seats("-m", "team"))
        .contains("openai/gpt-6-luna", "openrouter/anthropic/claude-haiku-5.5");
  }

  @Test
  void oneGatewayMakesATeamThatASessionKeeps() {
    openRouter();
    List<String> team = seats("-m", "team");
    assertThat(team)
        .startsWith(
            "openrouter/anthropic/claude-haiku-5.5",
            "openrouter/openai/gpt-6-luna",
            "openrouter/google/gemini-3.5-flash-lite");
    assertThat(consult("-m", "team", "--memory-session", "s").status()).isZero();
    assertThat(seats("--memory-session", "s")).isEqualTo(team);
    assertThat(Set.copyOf(seats("--memory-session", "s", "-m", "single"))).hasSize(1);
  }

  @Test
  void aLocalModelCanJoinATeamButDoesNotChairIt() {
    use("anthropic", "ollama");
    assertThat(panel("--provider", "anthropic,ollama").findValuesAsText("model"))
        .containsExactly("anthropic/claude-haiku-5-5", "ollama/pulled:latest");
    assertThat(seats("--provider", "anthropic,ollama"))
        .last()
        .isEqualTo("anthropic/claude-sonnet-5-6");
  }

  @Test
  void aWrongModelOrKeyFailsBeforeAnyPaidCall() {
    use("anthropic");
    openRouter();
    Printed wrongModel = consult("--chair-model", "openrouter/openai/gpt-7");
    assertThat(wrongModel.status()).isEqualTo(2);
    assertThat(wrongModel.err()).contains("has no model \"openai/gpt-7\"", "openai/gpt-6-luna");
    gateway.admits(asked -> asked.path().endsWith("/models"));
    assertThat(consult("--provider", "anthropic,openrouter").err())
        .contains("rejected the API key", "OPENROUTER_API_KEY");
    assertThat(provider.asked()).isEmpty();
    assertThat(gateway.accepted()).isEmpty();
  }

  @Test
  void aSessionReachesNoNewHostUnasked() {
    own("URL", gateway.url());
    own("MODEL", "house");
    panel("--memory-session", "s");
    own("URL", gateway.url().replace("127.0.0.1", "localhost"));
    int calls = gateway.accepted().size();
    assertThat(consult("--memory-session", "s").err())
        .contains("has only been sent to work@127.0.0.1");
    assertThat(gateway.accepted()).hasSize(calls);
    panel("--memory-session", "s", "--provider", "work");
  }

  @Test
  void eachKeyGoesOnlyToItsOwnAddress() {
    use("anthropic", "openai");
    own("URL", gateway.url());
    own("MODEL", "house");
    panel("--provider", "anthropic,work");
    assertThat(gateway.seen())
        .isNotEmpty()
        .allSatisfy(
            asked -> assertThat(asked.headers()).doesNotContainKeys("authorization", "x-api-key"));
  }

  @Test
  void theCheckCallsEachModelInEachWayAndReportsNoSecret() {
    String secret = "Zq81mWv40pLk27xT";
    own("URL", gateway.url() + "?key=" + secret);
    own("KEY", KEY);
    own("HEADERS", "X-Auth: Token x" + secret.toLowerCase(Locale.ROOT));
    gateway.lists(
        "/v1", priced("small", "0.000001", "0.000002"), priced("large", "0.000003", "0.000009"));
    gateway.refuses(
        asked -> asked.model().equals("large"),
        400,
        asked -> "No access for " + asked.path() + asked.headers().get("x-auth") + " " + KEY);
    Printed report = command("--status", "--check");
    assertThat(report.status()).isEqualTo(1);
    assertThat(report.out())
        .containsPattern("ok +small, text")
        .containsPattern("ok +small, JSON")
        .containsPattern("FAILED +large, text .*No access")
        .contains("work: 2 calls, $0.0028")
        .doesNotContain(KEY)
        .doesNotContainIgnoringCase(secret);
  }

  @ParameterizedTest
  @CsvSource({
    "URL, not an address, is not a web address",
    "HEADERS, nonsense, is not a list of headers",
    "HEADERS, 'Host: x', cannot set the header Host",
    "FORMAT, soap, 'use openai, anthropic or google'",
    "FREE, perhaps, use true or false"
  })
  void aBadSettingIsNamed(String suffix, String value, String message) {
    own("URL", gateway.url());
    own("MODEL", "house");
    own(suffix, value);
    Printed printed = consult();
    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("CONSULT_CONNECTION_WORK_" + suffix, message);
  }

  @Test
  void withNoListANameReachesNoHostThatWasNotMeant() {
    use("ollama");
    own("URL", gateway.url());
    own("MODEL", "house");
    environment.put("CONSULT_PROVIDER", "work");
    assertThat(seats("--model", "ollama/pulled:latest"))
        .allMatch(model -> model.startsWith("ollama/"));

    use();
    service("OPENAI", "/v1");
    service("DEEPSEEK", "/deepseek");
    environment.put("CONSULT_CHAIR_MODEL", "deepseek/deepseek-v4-pro");
    assertThat(seats()).last().isEqualTo("openai/deepseek/deepseek-v4-pro");
  }
}
