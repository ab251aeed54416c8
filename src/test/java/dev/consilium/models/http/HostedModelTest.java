package dev.consilium.models.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connections;
import dev.consilium.models.Fault;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.settings.Settings;
import dev.consilium.testing.Act;
import dev.consilium.testing.Asked;
import dev.consilium.testing.FakeProvider;
import dev.consilium.testing.WithProvider;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HostedModelTest extends WithProvider {
  private static final Prompt PROMPT =
      new Prompt("system", List.of(new Prompt.Text("shared")), "<task step=\"turn\">", null);

  private final List<String> pieces = new CopyOnWriteArrayList<>();
  private final AtomicReference<Usage> usage = new AtomicReference<>();

  static Stream<String> providers() {
    return Stream.of("anthropic", "openai", "google", "ollama");
  }

  static Stream<Arguments> badEndings() {
    Map<Act.Ending, Fault> faults =
        new EnumMap<>(
            Map.of(
                Act.Ending.CUT,
                Fault.BROKEN_STREAM,
                Act.Ending.DROP,
                Fault.BROKEN_STREAM,
                Act.Ending.STALL,
                Fault.STALLED,
                Act.Ending.STREAM_ERROR,
                Fault.OVERLOADED,
                Act.Ending.LENGTH,
                Fault.TRUNCATED,
                Act.Ending.REFUSAL,
                Fault.REFUSED));
    return providers()
        .flatMap(
            id ->
                faults.entrySet().stream()
                    .filter(fault -> !(id.equals("ollama") && fault.getKey() == Act.Ending.REFUSAL))
                    .map(fault -> Arguments.of(id, fault.getKey(), fault.getValue())));
  }

  private String complete(String id, Prompt prompt) throws InterruptedException {
    environment.putAll(provider.environment(home, id));
    Settings settings = Settings.load(environment);
    try (Network network = new Network(settings)) {
      HostedModels models = new HostedModels(Connections.KNOWN, settings, network);
      return models
          .open(usualModel(models, id))
          .complete(
              prompt,
              1000,
              new LanguageModel.Listener() {
                @Override
                public void text(String piece) {
                  pieces.add(piece);
                }

                @Override
                public void used(Usage used, long unseen) {
                  usage.set(used);
                }
              });
    }
  }

  private ModelFailure failure(String id) {
    return catchThrowableOfType(ModelFailure.class, () -> complete(id, PROMPT));
  }

  @ParameterizedTest
  @MethodSource("providers")
  void streamsAReplyAndCountsTokensAlike(String id) throws Exception {
    String text = "Shard by tenant: 分片 is \"hard\" 🙂, but it works.";
    provider.on("turn", _ -> text);

    assertThat(complete(id, PROMPT)).isEqualTo(text);
    assertThat(pieces).hasSizeGreaterThan(2);
    assertThat(String.join("", pieces)).isEqualTo(text);
    assertThat(usage.get())
        .extracting(Usage::input, Usage::output, Usage::estimated)
        .containsExactly(120L, 30L, false);
    assertThat(usage.get().cacheRead()).isEqualTo(id.equals("ollama") ? 0 : 100);
    assertThat(provider.asked().getFirst().body().toString())
        .doesNotContain("temperature", "top_p");
  }

  @ParameterizedTest
  @MethodSource("badEndings")
  void aStreamThatDoesNotFinishIsNeverAnAnswer(String id, Act.Ending ending, Fault fault) {
    environment.put("CONSULT_STALL_SECONDS", ending == Act.Ending.STALL ? "0.4" : "60");
    provider.on(_ -> true, _ -> Act.end(ending));

    assertThat(failure(id).fault()).isEqualTo(fault);
    assertThat(usage.get().input()).as("a broken call is still billed").isPositive();
  }

  @ParameterizedTest
  @MethodSource("providers")
  void sendsTheSchema(String id) throws Exception {
    complete(
        id,
        new Prompt(
            "s", PROMPT.shared(), PROMPT.task(), "{\"type\":\"object\",\"title\":\"ours\"}"));

    String place =
        switch (id) {
          case "anthropic" -> "/output_config/format/schema";
          case "openai" -> "/response_format/json_schema/schema";
          case "google" -> "/generationConfig/responseJsonSchema";
          default -> "/format";
        };
    assertThat(provider.asked().getFirst().body().at(place + "/title").asText()).isEqualTo("ours");
  }

  @Test
  void marksTheSharedMaterialForTheCacheAndKeepsOllamaFromTruncating() throws Exception {
    for (String id : List.of("anthropic", "openai", "ollama")) {
      complete(id, PROMPT);
    }
    List<JsonNode> bodies = provider.asked().stream().map(Asked::body).toList();
    assertThat(bodies.get(0).at("/messages/0/content/0/cache_control/type").asText())
        .isEqualTo("ephemeral");
    assertThat(bodies.get(1).at("/messages/1/content/0/prompt_cache_breakpoint/mode").asText())
        .isEqualTo("explicit");
    assertThat(bodies.get(1).has("max_tokens")).isFalse();
    assertThat(bodies.get(2).path("truncate").asBoolean(true)).isFalse();
    assertThat(bodies.get(2).at("/options/num_ctx").asInt()).isEqualTo(32_768);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "anthropic|401|invalid x-api-key|BAD_KEY|ANTHROPIC_API_KEY",
        "anthropic|400|Your credit balance is too low|NO_CREDIT|Add credit",
        "anthropic|429|enforced_spend_limit_reached|NO_CREDIT|Add credit",
        "anthropic|400|prompt is too long|OVERFLOW|larger context",
        "anthropic|529|Overloaded|OVERLOADED|Try again",
        "openai|429|insufficient_quota|NO_CREDIT|Add credit",
        "openai|429|Request too large for gpt|OVERFLOW|less material",
        "openai|429|Rate limit reached|RATE_LIMIT|rate",
        "openai|404|model_not_found|UNKNOWN_MODEL|OPENAI_MODEL",
        "google|400|API_KEY_INVALID|BAD_KEY|GOOGLE_API_KEY",
        "google|429|GenerateRequestsPerDayPerProject|DAILY_QUOTA|daily quota",
        "google|429|You exceeded your current quota|RATE_LIMIT|rate",
        "ollama|503|server busy|OVERLOADED|Ollama"
      })
  void namesTheCauseAndTheRemedy(
      String id, int status, String message, Fault fault, String remedy) {
    provider.on(_ -> true, _ -> Act.fail(status, message));

    ModelFailure failure = failure(id);
    assertThat(failure.fault()).isEqualTo(fault);
    assertThat(failure.getMessage()).contains(message, remedy);
    assertThat(usage.get()).isNull();
  }

  @Test
  void readsTheWaitFromHeadersOrFromTheBody() {
    provider.on(
        _ -> true,
        _ -> new Act.Fail(429, "{}", Map.of("retry-after", "2", "retry-after-ms", "1378")));
    assertThat(failure("openai").retryAfter()).hasMillis(1378);
    provider.on(
        _ -> true,
        _ -> new Act.Fail(429, "{\"error\":{\"details\":[{\"retryDelay\":\"30s\"}]}}", Map.of()));
    assertThat(failure("google").retryAfter()).hasSeconds(30);
  }

  @Test
  void anEchoedKeyIsMaskedAndARedirectIsNotFollowed() {
    provider.on(_ -> true, _ -> Act.fail(401, "Bad key " + FakeProvider.KEYS.get("openai")));
    assertThat(failure("openai").getMessage())
        .contains("[redacted]")
        .doesNotContain(FakeProvider.KEYS.get("openai"));

    try (FakeProvider elsewhere = new FakeProvider()) {
      provider.on(
          _ -> true,
          _ ->
              new Act.Fail(
                  307, "", Map.of("Location", elsewhere.url() + "/openai/v1/chat/completions")));
      assertThat(failure("openai").getMessage()).contains("redirect");
      assertThat(elsewhere.asked()).isEmpty();
    }
  }

  @Test
  void aKeylessServerIsFreeAndItsFirstChatModelIsUsed() {
    use("openai");
    environment.remove("OPENAI_API_KEY");
    Settings settings = Settings.load(environment);
    try (Network network = new Network(settings)) {
      HostedModels models = new HostedModels(Connections.KNOWN, settings, network);
      ModelRef model = usualModel(models, "openai");
      assertThat(model.name()).isEqualTo("served-model");
      assertThat(models.traits(model))
          .extracting(ModelTraits::context, ModelTraits::isFree)
          .containsExactly(4096, true);
    }
  }

  private static ModelRef usualModel(HostedModels models, String id) {
    return new ModelRef(id, models.usual(Connections.KNOWN.named(id)).expert());
  }
}
