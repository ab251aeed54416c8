package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GeminiThinkingConfig;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import java.util.Map;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Google's streamGenerateContent. Its cache needs no markers. */
final class GeminiDialect extends Dialect {
  @Override
  String address(String given) {
    return Strings.CS.appendIfMissing(given, "/v1beta");
  }

  @Override
  Map<String, String> credentials(String key) {
    return Map.of("x-goog-api-key", key);
  }

  @Override
  ModelTraits.RequestLimits limits(int context) {
    return new ModelTraits.RequestLimits(19, 1000);
  }

  @Override
  StreamingChatModel model(Target target, Prompt prompt, int outputLimit, HttpClientBuilder http) {
    return GoogleAiGeminiStreamingChatModel.builder()
        .httpClientBuilder(http)
        .baseUrl(target.endpoint().url())
        .apiKey(StreamingClient.NO_KEY)
        .modelName(target.model())
        .maxOutputTokens(outputLimit)
        .responseFormat(format(target, prompt))
        .thinkingConfig(
            target.effort() == null
                ? null
                : GeminiThinkingConfig.builder().thinkingLevel(target.effort()).build())
        .build();
  }

  @Override
  Piece read(JsonNode event) {
    servedBy = event.path("modelVersion").asText(servedBy);
    JsonNode finish = event.path("candidates").path(0).path("finishReason");
    if (finish.isTextual()) {
      stopReason = finish.asText();
    } else if (event.path("promptFeedback").hasNonNull("blockReason")) {
      stopReason = event.path("promptFeedback").path("blockReason").asText();
    }
    JsonNode counts = event.path("usageMetadata");
    if (counts.has("promptTokenCount")) {
      // Thoughts are billed as output but reported beside it.
      long thoughts = counts.path("thoughtsTokenCount").asLong();
      usage =
          new Usage(
              counts.path("promptTokenCount").asLong(),
              counts.path("cachedContentTokenCount").asLong(),
              0,
              counts.path("candidatesTokenCount").asLong() + thoughts,
              thoughts,
              stopReason == null);
    }
    return Piece.of(
        event.at("/candidates/0/content/parts"), part -> part.path("thought").asBoolean());
  }

  @Override
  @Nullable Fault faultOf(String reason) {
    return switch (reason) {
      case "STOP" -> null;
      case "MAX_TOKENS", "CONTINUATION" -> Fault.TRUNCATED;
      default -> Fault.REFUSED;
    };
  }
}
