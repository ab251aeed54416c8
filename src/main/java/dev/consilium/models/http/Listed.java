package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Price;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;

/**
 * What a server says of one model. Each kind of server has its own names for the same facts.
 *
 * @param facts its entries in the server's lists, the most exact first
 * @param remoteHost where a server of the user's own passes the requests on to; otherwise empty
 */
record Listed(String name, List<JsonNode> facts, String remoteHost) {
  private static final Pattern NOT_FOR_CHAT =
      Pattern.compile(
          "embed|whisper|tts|dall-e|moderation|realtime|transcribe|image|audio|rerank|guard|ocr");

  private static final Pattern REASONERS =
      Pattern.compile("(?i)qwen-?3|qwq|deepseek-r1|think|reason");

  Listed with(JsonNode exact) {
    return new Listed(name, Stream.concat(Stream.of(exact), facts.stream()).toList(), remoteHost);
  }

  boolean isRemote() {
    return !remoteHost.isEmpty();
  }

  /** Ollama takes a name without a tag for the latest, and vendors one without a date. */
  boolean isCalled(String model) {
    return name.equalsIgnoreCase(model)
        || name.matches(Pattern.quote(model) + "(:latest|-\\d{4}-?\\d{2}-?\\d{2})")
        || values("aliases")
            .flatMap(JsonNode::valueStream)
            .anyMatch(alias -> alias.asText().equals(model));
  }

  /** Also by a wildcard of the server's, or with a variant such as OpenRouter's {@code :nitro}. */
  boolean answersTo(String model) {
    return isCalled(model)
        || FilenameUtils.wildcardMatch(model, name)
        || model.startsWith(name + ":")
        || (model.endsWith("-latest") && name.startsWith(Strings.CS.removeEnd(model, "latest")));
  }

  boolean canChat() {
    return !name.contains("*") && !NOT_FOR_CHAT.matcher(name).find() && isForText();
  }

  private boolean isForText() {
    return says("supportedGenerationMethods", "generateContent")
            .or(() -> says("output_modalities", "text"))
            .or(() -> says("capabilities", "completion"))
            .or(() -> flag("completion_chat"))
            .orElse(true)
        && values("type", "mode").noneMatch(kind -> kind.asText().startsWith("embedding"));
  }

  /** Zero if the server does not say. */
  int context() {
    return isUnloaded()
        ? 0
        : number(
            "max_input_tokens",
            "inputTokenLimit",
            "context_length",
            "context_window",
            "max_model_len",
            "n_ctx",
            "n_ctx_train",
            "max_context_length");
  }

  /** Zero if the server does not say. */
  int mostOutput() {
    return number("max_completion_tokens", "max_output_tokens", "outputTokenLimit", "max_tokens");
  }

  /** Assumed unless the server says otherwise. */
  boolean seesImages() {
    return says("input_modalities", "image")
        .or(() -> flag("vision", "supports_vision"))
        .or(() -> says("capabilities", "vision|multimodal"))
        .orElse(true);
  }

  boolean readsPdf() {
    return says("input_modalities", "file").or(() -> flag("supports_pdf_input")).orElse(false);
  }

  /**
   * vLLM does not say, and Qwen 3 there may be cut off before any tag shows that it was reasoning.
   */
  boolean thinks() {
    return REASONERS.matcher(name).find()
        || says("capabilities", "thinking")
            .orElseGet(
                () -> values("capabilities").anyMatch(can -> can.path("reasoning").isObject()));
  }

  /** Whether the server is one that runs models itself: llama.cpp, vLLM, LM Studio or Ollama. */
  boolean isRunByServer() {
    return !isRemote()
        && (values("max_model_len", "n_ctx_train", "loaded_instances", "digest")
                .findAny()
                .isPresent()
            || values("owned_by")
                .anyMatch(owner -> Strings.CS.equalsAny(owner.asText(), "llamacpp", "vllm")));
  }

  boolean takesAnyName() {
    return values("n_ctx_train", "n_ctx").findAny().isPresent()
        || values("owned_by").anyMatch(owner -> owner.asText().equals("llamacpp"));
  }

  /** The model behind a name that a LiteLLM proxy gives it. */
  Optional<String> behind() {
    return values("litellm_params")
        .map(route -> route.path("model").asText(""))
        .filter(model -> !model.isEmpty())
        .findFirst();
  }

  /** LM Studio also lists the models that it would first have to load. */
  boolean isUnloaded() {
    return values("loaded_instances").anyMatch(JsonNode::isEmpty);
  }

  /**
   * OpenRouter gives a negative price for a model that varies, and LiteLLM zero for one that it
   * does not know.
   */
  Optional<Price> price() {
    Optional<Price> listed =
        values("pricing")
            .findFirst()
            .flatMap(
                pricing ->
                    price(
                        pricing, "prompt", "input_cache_read", "input_cache_write", "completion"));
    return listed.or(
        () ->
            values("model_info")
                .flatMap(
                    info ->
                        price(
                            info,
                            "input_cost_per_token",
                            "cache_read_input_token_cost",
                            "cache_creation_input_token_cost",
                            "output_cost_per_token")
                            .stream())
                .filter(price -> price.output() > 0)
                .findFirst());
  }

  private static Optional<Price> price(
      JsonNode perToken, String input, String read, String write, String output) {
    Function<String, Optional<Double>> dollars =
        field ->
            Optional.of(perToken.path(field).asDouble(-1) * 1e6)
                .filter(price -> price >= 0 && Double.isFinite(price));
    return dollars
        .apply(input)
        .flatMap(
            in ->
                dollars
                    .apply(output)
                    .map(
                        out ->
                            new Price(
                                in,
                                dollars.apply(read).orElse(null),
                                dollars.apply(write).filter(price -> price > 0).orElse(null),
                                out,
                                null)));
  }

  private Stream<JsonNode> values(String... fields) {
    return facts.stream()
        .flatMap(entry -> Arrays.stream(fields).flatMap(field -> entry.findValues(field).stream()))
        .filter(value -> !value.isNull());
  }

  private int number(String... fields) {
    return values(fields)
        .mapToInt(JsonNode::asInt)
        .filter(tokens -> tokens > 0)
        .findFirst()
        .orElse(0);
  }

  private Optional<Boolean> flag(String... fields) {
    return values(fields).filter(JsonNode::isBoolean).findFirst().map(JsonNode::asBoolean);
  }

  private Optional<Boolean> says(String list, String pattern) {
    return values(list)
        .filter(JsonNode::isArray)
        .findFirst()
        .map(items -> items.valueStream().anyMatch(item -> item.asText().matches(pattern)));
  }
}
