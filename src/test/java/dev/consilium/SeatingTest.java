package dev.consilium;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connections;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Printed;
import dev.consilium.testing.WithProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeatingTest extends WithProvider {
  @Test
  void teamModeDealsEverySeatAndTheChair() {
    use("anthropic", "openai", "google");
    JsonNode result = consult("-m", "team", "--json").json();

    assertThat(result.path("experts").findValuesAsText("model"))
        .containsExactly(
            "anthropic/claude-haiku-5-5", "openai/gpt-6-luna", "google/gemini-3.5-flash-lite");
    assertThat(result.path("chair_model").asText()).isEqualTo("anthropic/claude-sonnet-5-6");
    assertThat(provider.asked())
        .extracting(Asked::provider)
        .containsOnly("anthropic", "openai", "google");
  }

  @Test
  void teamModeNeedsTwoKeys() {
    Printed printed = consult("-m", "team");
    assertThat(printed.status()).isEqualTo(2);
    assertThat(printed.err()).contains("at least two");
  }

  @Test
  void aSeatHasItsOwnModelUnlessTheUserNamedAnotherProvider() {
    use("anthropic", "openai");
    environment.put("CONSULT_MODEL_DATABASE_EXPERT", "openai/gpt-6.2-sol");
    assertThat(consult("--json").json().at("/experts/1/model").asText())
        .isEqualTo("openai/gpt-6.2-sol");

    int before = provider.asked().size();
    assertThat(consult("--provider", "anthropic").out()).contains("stays on Anthropic");
    assertThat(provider.asked().stream().skip(before))
        .extracting(Asked::provider)
        .containsOnly("anthropic");
  }

  @ParameterizedTest
  @CsvSource({"anthropic,claude-sonnet-5-6", "google,gemini-4-hydrogen"})
  void aRetiredModelIsNamedWithThoseOnEveryPageOfTheList(String id, String onSecondPage) {
    use(id);
    environment.put(Connections.KNOWN.named(id).modelSetting().name(), "retired-1");
    provider.on(_ -> true, _ -> Act.fail(404, "not found"));

    assertThat(consult().err())
        .contains("no model \"retired-1\"", onSecondPage)
        .doesNotContain("aqa");
  }

  @Test
  void noProviderOffersFourWaysInFourLines() {
    use();
    assertThat(consult().err())
        .hasLineCount(4)
        .containsSubsequence("API_KEY", "gateway", "Ollama", "2.5 GB", "--provider local");
  }
}
