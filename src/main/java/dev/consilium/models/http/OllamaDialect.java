package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ollama's own API, which unlike its OpenAI imitation lets us set the context. */
final class OllamaDialect extends Dialect {
  /**
   * Ollama allocates its whole context up front, so a model's full window may not fit in memory.
   */
  private static final int LARGEST_CONTEXT = 32_768;

  /**
   * OLLAMA_HOST is also the server's own setting, which may lack a scheme and where 0.0.0.0 means
   * every interface.
   */
  @Override
  String address(String given) {
    String url =
        given.contains("://")
            ? given
            : "http://"
                + (given.startsWith(":") ? "localhost" : "")
                + given
                + (given.matches(".*:\\d+(/.*)?") ? "" : ":11434");
    return url.replace("//0.0.0.0", "//127.0.0.1");
  }

  @Override
  String listingPath() {
    return "/api/tags";
  }

  /** A list in OpenAI's shape beside it would not say where each model runs. */
  @Override
  JsonNode listed(JsonNode page) {
    return page.path("models");
  }

  @Override
  Optional<ModelDirectory.Listed> describe(ModelDirectory directory, String model) {
    List<ModelDirectory.Listed> pulled = directory.chatModels();
    List<String> own = ModelDirectory.ownOf(pulled);
    ModelDirectory.Listed listed =
        pulled.stream()
            .filter(each -> each.isCalled(model))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "Ollama has no model \"%s\": run ollama pull %s%s."
                            .formatted(
                                model,
                                model,
                                own.isEmpty() ? "" : ", or choose " + Words.list(own, "or"))));
    JsonNode shown = directory.post("/api/show", Map.of("model", model));
    JsonNode info = shown.path("model_info");
    int trained =
        info.path(info.path("general.architecture").asText() + ".context_length")
            .asInt(LARGEST_CONTEXT);
    return Optional.of(
        new ModelDirectory.Listed(
            model,
            listed.isRemote() ? trained : Math.min(trained, LARGEST_CONTEXT),
            shown.path("capabilities").toString().contains("\"vision\""),
            listed.remoteHost()));
  }

  @Override
  StreamingChatModel model(Target target, Prompt prompt, int outputLimit, HttpClientBuilder http) {
    return OllamaStreamingChatModel.builder()
        .httpClientBuilder(http)
        .baseUrl(target.endpoint().url())
        .modelName(target.model())
        .numCtx(target.traits().context())
        .numPredict(outputLimit)
        // By default Ollama cuts a long prompt and answers as if it had read it all.
        .truncate(false)
        .responseFormat(format(prompt))
        .build();
  }

  @Override
  void read(JsonNode event) {
    if (event.path("done").asBoolean()) {
      stopReason = event.path("done_reason").asText("stop");
      usage =
          new Usage(
              event.path("prompt_eval_count").asLong(),
              0,
              0,
              event.path("eval_count").asLong(),
              0,
              false);
    }
  }

  @Override
  @Nullable Fault faultOf(String reason) {
    return switch (reason) {
      case "stop" -> null;
      case "length" -> Fault.TRUNCATED;
      default -> Fault.BROKEN_STREAM;
    };
  }
}
