package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Fault;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiPromptCacheBreakpoint;
import dev.langchain4j.model.openai.OpenAiPromptCacheOptions;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions, and the servers that imitate it. */
final class OpenAiDialect extends Dialect {
  private static final Pattern OPENAI_MODEL = Pattern.compile("(gpt-\\d|o\\d|chatgpt).*");
  private static final Pattern TAKES_BREAKPOINTS =
      Pattern.compile("gpt-(5\\.[6-9]|[6-9]|\\d\\d(?!-turbo)).*");

  private boolean refused;

  @Override
  String address(String given) {
    return given.matches("\\w+://[^/]*") ? given + "/v1" : given;
  }

  @Override
  StreamingChatModel model(Target target, Prompt prompt, int outputLimit, HttpClientBuilder http) {
    var builder =
        OpenAiStreamingChatModel.builder()
            .httpClientBuilder(http)
            .baseUrl(target.endpoint().url())
            .apiKey(target.endpoint().key())
            .modelName(target.model())
            .reasoningEffort(target.effort())
            .strictJsonSchema(true)
            .responseFormat(format(prompt));
    if (target.endpoint().host().equals("api.openai.com")
        || OPENAI_MODEL.matcher(target.model()).matches()) {
      builder.maxCompletionTokens(outputLimit);
    } else {
      builder.maxTokens(outputLimit);
    }
    if (target.traits().isCompact()) {
      // Small models otherwise repeat a sentence until they reach the output limit.
      builder.frequencyPenalty(0.3);
    }
    if (takesBreakpoints(target)) {
      builder
          .promptCacheOptions(OpenAiPromptCacheOptions.explicit())
          .promptCacheKey("consilium-" + Integer.toHexString(prompt.shared().hashCode()));
    }
    return builder.build();
  }

  @Override
  UserMessage cacheable(Target target, UserMessage shared) {
    return takesBreakpoints(target) ? OpenAiPromptCacheBreakpoint.mark(shared) : shared;
  }

  private static boolean takesBreakpoints(Target target) {
    return TAKES_BREAKPOINTS.matcher(target.model()).matches();
  }

  @Override
  void read(JsonNode event) {
    JsonNode choice = event.path("choices").path(0);
    refused |= !choice.path("delta").path("refusal").asText("").isEmpty();
    String finish = choice.path("finish_reason").asText("");
    if (!finish.isEmpty()) {
      stopReason = refused ? "refusal" : finish;
    }
    JsonNode counts = event.path("usage");
    if (counts.hasNonNull("prompt_tokens")) {
      JsonNode cache = counts.path("prompt_tokens_details");
      usage =
          new Usage(
              counts.path("prompt_tokens").asLong(),
              cache.path("cached_tokens").asLong(),
              cache.path("cache_write_tokens").asLong(),
              // Some servers leave reasoning out of the completion, but not out of the total.
              Math.max(
                  counts.path("completion_tokens").asLong(),
                  counts.path("total_tokens").asLong() - counts.path("prompt_tokens").asLong()),
              counts.path("completion_tokens_details").path("reasoning_tokens").asLong(),
              false);
    }
  }

  @Override
  @Nullable Fault faultOf(String reason) {
    return switch (reason) {
      case "stop", "eos" -> null;
      case "length" -> Fault.TRUNCATED;
      case "refusal", "content_filter" -> Fault.REFUSED;
      default -> Fault.BROKEN_STREAM;
    };
  }
}
