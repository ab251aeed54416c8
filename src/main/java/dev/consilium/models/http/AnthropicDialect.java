package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
final class AnthropicDialect extends Dialect {
  private final ObjectNode counts = Json.MAPPER.createObjectNode();
  private String pendingStop = "";

  @Override
  String address(String given) {
    return Strings.CS.appendIfMissing(given, "/v1");
  }

  @Override
  Map<String, String> credentials(String key) {
    return Map.of("x-api-key", key);
  }

  @Override
  Map<String, String> headers() {
    return Map.of("anthropic-version", "2023-06-01");
  }

  @Override
  ModelTraits.RequestLimits limits(int context) {
    return new ModelTraits.RequestLimits(31, context > 200_000 ? 600 : 100);
  }

  @Override
  StreamingChatModel model(Target target, Prompt prompt, int outputLimit, HttpClientBuilder http) {
    // Effort and format share one key, which the library would send twice if it set the format.
    Map<String, Object> output = new HashMap<>();
    if (target.effort() != null && !target.manners().knows(Lesson.Kind.REFUSES.is("effort"))) {
      output.put("effort", target.effort());
    }
    if (prompt.schema() != null && target.takesSchema()) {
      output.put(
          "format", Map.of("type", "json_schema", "schema", Json.read(prompt.schema(), Map.class)));
    }
    return AnthropicStreamingChatModel.builder()
        .httpClientBuilder(http)
        .baseUrl(target.endpoint().url())
        .apiKey(StreamingClient.NO_KEY)
        .modelName(target.model())
        .maxTokens(outputLimit)
        .customParameters(output.isEmpty() ? Map.of() : Map.of("output_config", output))
        .build();
  }

  @Override
  UserMessage cacheable(Target target, UserMessage shared) {
    return shared.toBuilder().attributes(Map.of("cache_control", "ephemeral")).build();
  }

  @Override
  Piece read(JsonNode event) {
    switch (event.path("type").asText()) {
      case "message_start" -> {
        servedBy = event.at("/message/model").asText("");
        count(event.at("/message/usage"), true);
      }
      case "content_block_start" -> {
        return piece(event.path("content_block"));
      }
      case "content_block_delta" -> {
        return piece(event.path("delta"));
      }
      case "message_delta" -> {
        pendingStop = event.path("delta").path("stop_reason").asText("");
        count(event.path("usage"), false);
      }
      case "message_stop" -> stopReason = pendingStop;
      case "message" -> {
        servedBy = event.path("model").asText("");
        stopReason = event.path("stop_reason").asText("");
        count(event.path("usage"), false);
        return Piece.of(event.path("content"), AnthropicDialect::isThought);
      }
      default -> {}
    }
    return Piece.NONE;
  }

  private static Piece piece(JsonNode part) {
    return Piece.of(Json.MAPPER.createArrayNode().add(part), AnthropicDialect::isThought);
  }

  private static boolean isThought(JsonNode part) {
    return part.path("type").asText().contains("thinking");
  }

  /** Later counts replace earlier ones, and input excludes both kinds of cached token. */
  private void count(JsonNode report, boolean provisional) {
    report
        .propertyStream()
        .filter(field -> field.getValue().isNumber())
        .forEach(field -> counts.set(field.getKey(), field.getValue()));
    long read = counts.path("cache_read_input_tokens").asLong();
    long written = counts.path("cache_creation_input_tokens").asLong();
    usage =
        new Usage(
            counts.path("input_tokens").asLong() + read + written,
            read,
            written,
            provisional ? 0 : counts.path("output_tokens").asLong(),
            report.at("/output_tokens_details/thinking_tokens").asLong(),
            provisional);
    if (!provisional && counts.has("cost")) {
      cost = counts.path("cost").asDouble();
    }
  }

  @Override
  @Nullable Fault faultOf(String reason) {
    return switch (reason) {
      case "end_turn", "stop_sequence" -> null;
      case "max_tokens", "pause_turn" -> Fault.TRUNCATED;
      case "refusal" -> Fault.REFUSED;
      case "model_context_window_exceeded" -> Fault.OVERFLOW;
      case "schema_enforcement_failed" -> Fault.UNREADABLE;
      default -> Fault.BROKEN_STREAM;
    };
  }
}
