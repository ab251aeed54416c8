package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Fault;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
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
  Listed describe(ModelDirectory directory, Listed model) {
    JsonNode shown = directory.post("/api/show", Map.of("model", model.name()));
    JsonNode info = shown.path("model_info");
    int trained =
        info.path(info.path("general.architecture").asText() + ".context_length")
            .asInt(LARGEST_CONTEXT);
    return model.with(
        Json.MAPPER
            .createObjectNode()
            .put("context_length", model.isRemote() ? trained : Math.min(trained, LARGEST_CONTEXT))
            .set(
                "capabilities",
                shown.has("capabilities")
                    ? shown.path("capabilities")
                    : Json.MAPPER.createArrayNode().add("completion")));
  }

  /** The library knows thinking only as on or off. */
  @Override
  Optional<Consumer<ObjectNode>> finishing(Target target) {
    return Optional.ofNullable(target.effort())
        .filter(_ -> target.manners().has(Lesson.Kind.THINKS))
        .map(effort -> body -> body.put("think", effort));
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
        .responseFormat(format(target, prompt))
        .build();
  }

  @Override
  Piece read(JsonNode event) {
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
    return new Piece(
        event.at("/message/content").asText(""), event.at("/message/thinking").asText(""));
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
