package dev.consilium.models;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import org.jspecify.annotations.Nullable;

/** Ollama's own API, which unlike its OpenAI imitation lets us set the context. */
final class OllamaDialect extends Dialect {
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
