package dev.consilium.models.http;

import static dev.consilium.testing.FakeGateway.KEY;
import static dev.consilium.testing.FakeGateway.USAGE;
import static dev.consilium.testing.FakeGateway.content;
import static dev.consilium.testing.FakeGateway.delta;
import static dev.consilium.testing.FakeGateway.ending;
import static dev.consilium.testing.FakeGateway.event;
import static dev.consilium.testing.FakeGateway.json;
import static dev.consilium.testing.FakeGateway.quoted;
import static dev.consilium.testing.FakeGateway.streamed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connection;
import dev.consilium.models.Connections;
import dev.consilium.settings.Settings;
import dev.consilium.support.Words;
import dev.consilium.testing.Asked;
import dev.consilium.testing.Samples;
import dev.consilium.testing.WithGateway;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One test for each kind of service, which behaves as its documents and its users say. */
class GatewaysTest extends WithGateway {
  private static boolean hasSchema(Asked asked) {
    return asked.body().at("/response_format/type").asText().equals("json_schema")
        || asked.body().at("/output_config/format").isObject();
  }

  private static String anthropic(String model, String text) {
    return event(
            "'type':'message_start','message':{'model':'"
                + model
                + "','usage':{'input_tokens':1000}}")
        + event(
            "'type':'content_block_delta','delta':{'type':'thinking_delta','thinking':'Object to it.'}")
        + event(
            "'type':'content_block_delta','delta':{'type':'text_delta','text':"
                + quoted(text)
                + "}")
        + event(
            "'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'output_tokens':200,'output_tokens_details':{'thinking_tokens':50}}")
        + event("'type':'message_stop'");
  }

  @Test
  void aServerWithAKeyIsAskedForItsOwnModels() {
    service("OPENAI", "/v1");
    gateway.lists(
        "/v1",
        priced("house-large", "0.000003", "0.000009"),
        priced("house-small", "0.000001", "0.000002"));
    JsonNode result = panel();
    assertThat(result.path("chair_model").asText()).isEqualTo("openai/house-large");
    assertCost(result, asked -> asked.model().equals("house-small") ? at(1, 2) : at(3, 9));
    assertThat(gateway.accepted()).allMatch(asked -> asked.outputLimit() <= 16_000);
  }

  @Test
  void openRouterBillsWhatItSaysAndCachesClaude() {
    service("OPENROUTER", "/api/v1");
    gateway.lists(
        "/api/v1",
        priced("acme/dear", "0.0001", "0.0005"),
        priced("anthropic/claude-haiku-5.5", "0.0000001", "0.0000005"),
        priced("anthropic/claude-sonnet-5.6", "0.000002", "0.00001"));
    gateway.replies(
        (_, text) ->
            ": OPENROUTER PROCESSING\n\n"
                + delta("'reasoning':'Hmm.'")
                + streamed(content(text), USAGE + ",'cost':0.003"));
    gateway.refuses(
        asked -> asked.outputLimit() > 9000,
        402,
        asked ->
            "This request requires more credits, or fewer max_tokens. You requested up to "
                + asked.outputLimit()
                + " tokens, but can only afford 9000.");
    AtomicBoolean flagged = new AtomicBoolean();
    gateway.refuses(
        asked -> asked.step().equals("meta") && !flagged.getAndSet(true),
        403,
        "This model requires moderation. Your input was flagged for violence.");
    JsonNode result = panel();
    assertCost(result, _ -> 0.003);
    assertThat(result.path("chair_model").asText())
        .isEqualTo("openrouter/anthropic/claude-sonnet-5.6");
    assertThat(gateway.accepted())
        .allMatch(
            asked ->
                asked
                    .body()
                    .at("/messages/1/content/0/cache_control/type")
                    .asText()
                    .equals("ephemeral"));
    assertRemembered();
  }

  @Test
  void liteLlmIsAskedWhatIsBehindItsNames() {
    gateway.wantsKey();
    own("URL", gateway.url());
    own("KEY", KEY);
    gateway.lists("/v1", "{'id':'team-model','max_input_tokens':1000000}");
    gateway.page(
        "/model/info",
        _ ->
            "{'data':[{'model_name':'team-model','litellm_params':{'model':'anthropic/claude-haiku-5-5'},'model_info':{'id':'1','input_cost_per_token':2e-7,'output_cost_per_token':1e-6}}]}");
    assertCost(panel(), _ -> at(0.2, 1));
    assertThat(gateway.accepted())
        .allMatch(asked -> asked.body().findPath("cache_control").isObject());
  }

  @Test
  void deepSeekGetsJsonModeAndTheSchemaInThePrompt() {
    service("DEEPSEEK", "");
    gateway.lists("/v1", "{'id':'deepseek-v4-flash'}", "{'id':'deepseek-v4-pro'}");
    gateway.refuses(GatewaysTest::hasSchema, 400, "This response_format type is unavailable now");
    gateway.replies(
        (_, text) ->
            delta("'reasoning_content':'Hmm.','content':null")
                + streamed(content(text), USAGE + ",'prompt_cache_hit_tokens':500"));
    assertCost(
        panel(),
        asked ->
            asked.model().endsWith("pro")
                ? at((1.32 + 0.044) / 2, 3.96)
                : at((0.3 + 0.006) / 2, 1.2));
    assertThat(gateway.accepted())
        .filteredOn(asked -> asked.step().equals("vote"))
        .isNotEmpty()
        .allMatch(
            asked ->
                asked.body().at("/response_format/type").asText().equals("json_object")
                    && asked.task().contains("\"same_course\":{"));
    assertRemembered();
  }

  @Test
  void groqsFreeTierCountsTheOutputLimitAgainstTheMinute() {
    service("GROQ", "/openai/v1");
    gateway.lists(
        "/openai/v1",
        "{'id':'whisper-large'}",
        "{'id':'openai/gpt-oss-120b','context_window':131072,'max_completion_tokens':16384}");
    ToIntFunction<Asked> counted = asked -> asked.outputLimit() + asked.prompt().length() / 3;
    gateway.refuses(
        asked -> asked.outputLimit() > 16_384,
        400,
        "`max_tokens` must be less than or equal to `16384`");
    gateway.refuses(
        asked -> counted.applyAsInt(asked) > 8000,
        413,
        asked ->
            "Request too large for model `openai/gpt-oss-120b` on tokens per minute (TPM): Limit 8000, Requested "
                + counted.applyAsInt(asked)
                + ", please reduce your message size");
    gateway.replies(
        (_, text) ->
            delta(content(text))
                + event(
                    "'choices':[{'delta':{},'finish_reason':'stop'}],'x_groq':{'usage':{"
                        + USAGE
                        + "}}"));
    assertCost(panel(), _ -> at(0.15, 0.6));
    assertThat(gateway.refused()).allMatch(asked -> asked.outputLimit() <= 16_384);
    assertThat(gateway.accepted()).allMatch(asked -> asked.outputLimit() >= 2000);
    assertRemembered();
  }

  @Test
  void mistralSendsItsThoughtsAsParts() {
    service("MISTRAL", "/v1");
    gateway.lists(
        "/v1",
        "{'id':'mistral-embed','capabilities':{'completion_chat':false}}",
        "{'id':'mistral-small-2603','aliases':['mistral-small-latest'],'max_context_length':32768}");
    gateway.refuses(
        asked -> asked.body().has("stream_options"),
        422,
        "Extra inputs are not permitted: body.stream_options");
    gateway.replies(
        (_, text) ->
            delta(
                    "'content':[{'type':'thinking','thinking':[{'type':'text','text':'Object to it.'}]}]")
                + streamed("'content':[{'type':'text','text':" + quoted(text) + "}]", USAGE));
    assertCost(panel(), _ -> at(0.15, 0.6));
    assertThat(gateway.accepted()).allMatch(asked -> asked.outputLimit() <= 32_768 / 4);
    assertRemembered();
  }

  @Test
  void xaiBillsReasoningOutsideTheCompletion() {
    service("XAI", "/v1");
    gateway.lists("/v1", "{'id':'grok-4.3'}", "{'id':'grok-4.7'}");
    gateway.replies(
        (asked, text) ->
            streamed(
                content(text),
                USAGE
                    + ",'total_tokens':3200,'completion_tokens_details':{'reasoning_tokens':2000}"
                    + (asked.model().endsWith("7") ? ",'cost_in_usd_ticks':50000000" : "")));
    assertCost(
        panel(), asked -> asked.model().endsWith("7") ? 0.005 : (1000 * 1.25 + 2200 * 2.5) / 1e6);
  }

  @Test
  void vllmWithAKeyIsFreeAndItsThoughtsAreNotCounted() {
    gateway.wantsKey();
    own("URL", gateway.url() + "/v1");
    own("KEY", KEY);
    gateway.lists("/v1", "{'id':'Qwen/Qwen3-32B','owned_by':'vllm','max_model_len':32768}");
    gateway.refuses(
        asked -> asked.outputLimit() + asked.prompt().length() / 4 > 32_768,
        400,
        "This model's maximum context length is 32768 tokens.");
    gateway.replies(
        (_, text) ->
            delta(content("Perhaps {\"summary\":\"No.\",\"verdict\":\"OBJECT\"}\n</think>\n\n"))
                + streamed(content(text), USAGE));
    JsonNode result = panel();
    assertCost(result, _ -> 0);
    assertThat(result.path("votes").findValuesAsText("verdict")).containsOnly("APPROVE");
    assertThat(gateway.refused()).isEmpty();
  }

  @Test
  void lmStudioLeavesAThinkingModelRoomAndGetsNoExportedKey() throws IOException {
    environment.put("OPENAI_API_KEY", KEY);
    environment.put("LMSTUDIO_URL", gateway.url() + "/v1");
    Files.writeString(home.resolve(".env"), "OPENAI_BASE_URL=" + gateway.url() + "/v1");
    gateway.lists("/v1", "{'id':'idle'}", "{'id':'house-9b'}");
    gateway.page(
        "/api/v1/models",
        _ ->
            "{'models':[{'key':'idle','loaded_instances':[]},{'key':'house-9b','max_context_length':262144,'loaded_instances':[{'id':'house-9b','config':{'context_length':12000}}]}]}");
    gateway.refuses(
        asked -> asked.outputLimit() + asked.prompt().length() / 4 > 12_000,
        400,
        "The request is greater than the context length");
    gateway.replies(
        (asked, text) ->
            asked.outputLimit() < 4000
                ? delta("'reasoning_content':'Hmm.'") + ending("length", USAGE)
                : hasSchema(asked)
                    ? streamed("'content':'','reasoning_content':" + quoted(text), USAGE)
                    : delta("'reasoning_content':'Hmm.'") + streamed(content(text), USAGE));
    assertCost(panel(), _ -> 0);
    assertThat(gateway.accepted())
        .allMatch(asked -> asked.model().equals("house-9b"))
        .filteredOn(asked -> asked.outputLimit() < 4000)
        .hasSize(1);
    assertThat(gateway.seen()).noneMatch(asked -> asked.headers().containsKey("authorization"));
  }

  private void ollama() {
    environment.put("OLLAMA_HOST", gateway.url());
    gateway.page(
        "/api/tags",
        _ ->
            "{'models':[{'name':'big:cloud','remote_host':'https://ollama.com:443','digest':'1'},{'name':'minilm:latest','digest':'2'},{'name':'qwen3:8b','digest':'3'}]}");
    gateway.page(
        "/api/show",
        body ->
            "{'capabilities':"
                + (body.path("model").asText().startsWith("minilm")
                    ? "['embedding']"
                    : "['completion','thinking']")
                + "}");
    gateway.replies(
        (_, text) ->
            json(
                "{'message':{'content':'','thinking':'Hmm.'}}\n{'message':{"
                    + content(text)
                    + "}}\n{'message':{},'done':true,'done_reason':'stop','prompt_eval_count':1000,'eval_count':200}\n"));
  }

  @Test
  void ollamaUsesAChatModelOfItsOwnAtTheChosenEffort() {
    ollama();
    environment.put("CONSULT_EFFORT", "low");
    assertCost(panel(), _ -> 0);
    assertThat(gateway.accepted())
        .allMatch(
            asked ->
                asked.model().equals("qwen3:8b")
                    && asked.body().path("think").asText().equals("low"));
  }

  @Test
  void ollamasCloudIsAnnouncedAndGetsTheSchemaInThePrompt() {
    ollama();
    JsonNode result = panel("--model", "big:cloud");
    assertThat(result.path("notes").toString()).contains("runs at ollama.com");
    assertThat(result.at("/usage/cost_usd").isNull()).isTrue();
    assertThat(gateway.accepted())
        .filteredOn(asked -> asked.step().equals("vote"))
        .isNotEmpty()
        .allMatch(asked -> asked.task().contains("\"same_course\":{"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', /openai/v1/chat/completions",
    "/openai/deployments/prod-chat/chat/completions?api-version=2025-01-01, /openai/deployments/prod-chat/chat/completions?api-version=2025-01-01"
  })
  void azureCallsADeploymentAndPricesTheModelBehindIt(String address, String called)
      throws IOException {
    environment.putAll(
        Map.of(
            "AZURE_OPENAI_ENDPOINT",
            gateway.url() + address,
            "AZURE_OPENAI_API_KEY",
            KEY,
            "AZURE_OPENAI_DEPLOYMENT",
            address.isEmpty() ? "prod-chat" : ""));
    gateway.admits(
        asked ->
            address.isEmpty()
                ? ("Bearer " + KEY).equals(asked.headers().get("authorization"))
                : KEY.equals(asked.headers().get("api-key")));
    gateway.refuses(
        asked -> asked.body().has("max_tokens") || asked.body().findPath("file").isObject(),
        400,
        "Unsupported");
    gateway.replies(
        (_, text) ->
            event("'model':'gpt-6-luna-2026-11-02','choices':[]") + streamed(content(text), USAGE));
    assertCost(
        panel(
            "-a",
            Samples.pdf(files.resolve("design.pdf"), "Orders are kept for seven days.").toString()),
        _ -> at(0.1, 0.5));
    assertThat(gateway.seen())
        .allMatch(asked -> asked.path().equals(called) && asked.model().equals("prod-chat"));
    assertThat(gateway.accepted().getFirst().prompt()).contains("kept for seven days");
  }

  @Test
  void claudeOnAzureIsCalledInAnthropicsFormat() {
    environment.putAll(
        Map.of(
            "AZURE_OPENAI_ENDPOINT",
            gateway.url() + "/anthropic",
            "AZURE_OPENAI_API_KEY",
            KEY,
            "AZURE_MODEL",
            "advisor"));
    gateway.admits(
        asked ->
            KEY.equals(asked.headers().get("x-api-key"))
                && asked.path().equals("/anthropic/v1/messages"));
    gateway.replies((_, text) -> anthropic("claude-sonnet-5-6", text));
    JsonNode result = panel();
    assertCost(result, _ -> at(2, 10));
    assertThat(result.at("/usage/reasoning_tokens").asInt())
        .isEqualTo(50 * gateway.accepted().size());
  }

  @Test
  void claudeOnBedrockTakesABearerTokenAndNoSchema() {
    gateway.wantsKey();
    environment.putAll(
        Map.of("AWS_BEARER_TOKEN_BEDROCK", KEY, "BEDROCK_BASE_URL", gateway.url() + "/anthropic"));
    gateway.lists("/anthropic/v1", "{'id':'anthropic.claude-haiku-5-5'}");
    gateway.refuses(
        GatewaysTest::hasSchema, 400, "output_config.format: Extra inputs are not permitted");
    gateway.replies((asked, text) -> anthropic(asked.model(), text));
    assertCost(panel(), _ -> at(0.1, 0.5));
    assertThat(gateway.seen()).noneMatch(asked -> asked.headers().containsKey("x-api-key"));
    assertRemembered();
  }

  @Test
  void bedrocksAddressFollowsTheRegionAndTheModel() {
    environment.put("AWS_BEARER_TOKEN_BEDROCK", KEY);
    Connection bedrock = Connections.KNOWN.named("bedrock");
    assertThat(consult().err()).contains("Bedrock needs AWS_REGION");
    environment.put("AWS_REGION", "eu-west-1");
    assertThat(
            Stream.of("openai.gpt-oss-120b", "anthropic.claude-haiku-5-5")
                .map(model -> Endpoint.of(bedrock, Settings.load(environment), model).url()))
        .containsExactly(
            "https://bedrock-mantle.eu-west-1.api.aws/openai/v1",
            "https://bedrock-mantle.eu-west-1.api.aws/anthropic/v1");
  }

  @Test
  void aCompanyGatewayGetsItsTokenAndHeadersAndNeedNotStream() {
    environment.putAll(
        Map.of(
            "ANTHROPIC_BASE_URL",
            gateway.url(),
            "ANTHROPIC_AUTH_TOKEN",
            KEY,
            "ANTHROPIC_CUSTOM_HEADERS",
            "X-Team: search\nX-Env:\u00a0prod"));
    gateway.admits(
        asked ->
            ("Bearer " + KEY).equals(asked.headers().get("authorization"))
                && "search".equals(asked.headers().get("x-team"))
                && "prod".equals(asked.headers().get("x-env")));
    gateway.replies(
        (_, text) ->
            json(
                "{'type':'message','stop_reason':'end_turn','content':[{'type':'thinking','thinking':'Hmm.'},{'type':'text','text':"
                    + quoted(text)
                    + "}],'usage':{'input_tokens':1000,'output_tokens':200}}"));
    assertCost(panel(), asked -> asked.model().contains("haiku") ? at(0.1, 0.5) : at(2, 10));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeylessGatewayCostsMoneyAndNeedNotSayWhyItStopped(boolean streams) {
    own("URL", gateway.url() + "/llm?team=search");
    own("MODEL", "gpt-6-luna");
    gateway.replies(
        (_, text) ->
            streams
                ? delta(content(text))
                    + event("'choices':[],'usage':{" + USAGE + "}")
                    + "data: [DONE]\n\n"
                : json(
                    "\n{'choices':[{'message':{" + content(text) + "}}],'usage':{" + USAGE + "}}"));
    assertCost(panel(), _ -> at(0.1, 0.5));
    assertThat(gateway.accepted())
        .allMatch(asked -> asked.path().equals("/llm/chat/completions?team=search"));
  }

  @Test
  void aConnectionOfYourOwnCanSpeakGooglesFormat() {
    own("URL", gateway.url() + "?team=search");
    own("KEY", KEY);
    own("FORMAT", "Google");
    own("MODEL", "house");
    own("FREE", "yes");
    gateway.admits(asked -> KEY.equals(asked.headers().get("x-goog-api-key")));
    gateway.replies(
        (_, text) ->
            event(
                "'candidates':[{'content':{'parts':[{'text':'Hmm.','thought':true},{'text':"
                    + quoted(text)
                    + "}]},'finishReason':'STOP'}]"));
    assertCost(panel(), _ -> 0);
    assertThat(gateway.accepted())
        .allMatch(
            asked ->
                asked
                    .path()
                    .equals("/v1beta/models/house:streamGenerateContent?alt=sse&team=search"));
  }

  @Test
  void aRefusedFilePartParameterAndLimitAreEachDoneWithout() throws IOException {
    service("OPENAI", "/v1");
    environment.putAll(Map.of("OPENAI_MODEL", "gpt-6-luna", "CONSULT_EFFORT", "low"));
    gateway.refuses(
        asked -> asked.body().findPath("file").isObject(),
        400,
        "Invalid Value: 'file'. This model does not support file content types.");
    gateway.refuses(
        asked -> asked.body().has("max_completion_tokens"),
        400,
        "Unrecognized request argument supplied: max_completion_tokens");
    gateway.refuses(
        asked -> asked.outputLimit() > 4096,
        400,
        asked ->
            "max_tokens is too large: "
                + asked.outputLimit()
                + ". This model supports at most 4096 completion tokens.");
    gateway.refuses(
        asked -> asked.body().has("reasoning_effort"),
        400,
        "Unsupported parameter: 'reasoning_effort'");
    gateway.refuses(
        asked -> asked.body().toString().contains("prompt_cache"),
        400,
        "Unknown parameter: 'prompt_cache_options'");
    gateway.refuses(
        asked -> asked.body().has("response_format"), 400, "response_format is not supported");
    String pdf =
        Samples.pdf(files.resolve("design.pdf"), "Orders are kept for seven days.").toString();
    assertCost(panel("-a", pdf), _ -> at(0.1, 0.5));
    assertThat(gateway.accepted())
        .filteredOn(asked -> asked.step().equals("analysis"))
        .isNotEmpty()
        .allMatch(
            asked -> asked.prompt().contains("kept for seven days") && asked.outputLimit() == 4096);
    assertRemembered("-a", pdf);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "No.",
        "max_tokens must be lower",
        "Unsupported: max_tokens, max_completion_tokens",
        "Request too large on tokens per minute: Limit 8000, Requested 8001",
        "Bad schema"
      })
  void aRefusalThatNothingMendsEndsTheRun(String message) {
    service("GROQ", "/v1");
    gateway.refuses(_ -> true, 400, message);
    assertThat(consult().status()).isEqualTo(1);
    assertThat(gateway.refused()).hasSizeLessThan(50);
  }

  @Test
  void aServerTakenForFreeIsCountedOnceItStatesACost() {
    environment.put("OPENAI_BASE_URL", gateway.url());
    gateway.lists("/v1", "{'id':'house'}");
    gateway.replies((_, text) -> streamed(content(text), USAGE + ",'cost':0.01"));
    assertCost(panel(), _ -> 0.01);
    assertThat(command("--status").out())
        .contains(Words.dollars(0.01 * gateway.accepted().size()) + " of $25.00");
  }

  @Test
  void aReplyThatFillsItsLimitAndDoesNotSayWhyItStoppedIsCut() {
    own("URL", gateway.url());
    own("MODEL", "gpt-6-luna");
    gateway.replies(
        (asked, text) ->
            delta(content(text))
                + event(
                    "'choices':[],'usage':{'prompt_tokens':9,'completion_tokens':"
                        + asked.outputLimit()
                        + "}")
                + "data: [DONE]\n\n");
    assertThat(command("--status", "--check").out()).contains("cut the reply at the output limit");
  }

  @Test
  void aModelListedAsFreeThatChargesKeepsToTheCap() {
    service("OPENROUTER", "/v1");
    gateway.lists("/v1", priced("acme/promo", "0", "0"));
    gateway.replies((_, text) -> streamed(content(text), USAGE + ",'cost':0.5"));
    assertThat(consult().err()).contains("cost cap");
    assertThat(0.5 * gateway.accepted().size()).isLessThanOrEqualTo(7);
  }

  @Test
  void aGatewaysTokenIsNotSentToTheVendorBesideItsKey() {
    use();
    environment.putAll(Map.of("ANTHROPIC_API_KEY", "sk-ant-own", "ANTHROPIC_AUTH_TOKEN", KEY));
    assertThat(
            Endpoint.of(Connections.KNOWN.named("anthropic"), Settings.load(environment)).headers())
        .containsKey("x-api-key")
        .doesNotContainKey("Authorization");
  }
}
