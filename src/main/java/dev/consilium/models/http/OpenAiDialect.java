package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Fault;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiPromptCacheBreakpoint;
import dev.langchain4j.model.openai.OpenAiPromptCacheOptions;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions, and the servers that imitate it. */
final class OpenAiDialect extends Dialect {
  private static final Pattern OPENAI_MODEL = Pattern.compile("(gpt-\\d|o\\d|chatgpt).*");
  private static final Pattern TAKES_BREAKPOINTS =
      Pattern.compile("gpt-(5\\.[6-9]|[6-9]|\\d\\d(?!-turbo)).*");

  private static final double TICKS_A_DOLLAR = 1e10;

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
            .modelName(target.model())
            .reasoningEffort(target.effort())
            .strictJsonSchema(true)
            .responseFormat(format(target, prompt));
    boolean isOpenAi =
        target.endpoint().isVendor()
            || !target.endpoint().listsModels()
            || OPENAI_MODEL.matcher(target.model()).matches();
    if (target
        .manners()
        .latest(Lesson.Kind.LIMIT_NAME)
        .map("max_completion_tokens"::equals)
        .orElse(isOpenAi)) {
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
    return TAKES_BREAKPOINTS.matcher(FilenameUtils.getName(target.model())).matches();
  }

  /** Through a gateway, Claude is cached only up to a marked part. */
  @Override
  Optional<Consumer<ObjectNode>> finishing(Target target) {
    boolean isClaude =
        target.manners().latest(Lesson.Kind.SERVED_AS).orElse(target.model()).contains("claude");
    return Optional.<Consumer<ObjectNode>>of(OpenAiDialect::markShared)
        .filter(
            _ ->
                isClaude
                    && !target.traits().selfHosted()
                    && !target.manners().has(Lesson.Kind.PLAIN_MESSAGE)
                    && !target.manners().knows(Lesson.Kind.REFUSES.is("cache_control")));
  }

  /** Each message between the system prompt and the task. */
  private static void markShared(ObjectNode body) {
    JsonNode messages = body.path("messages");
    for (int i = 1; i < messages.size() - 1; i++) {
      mark((ObjectNode) messages.get(i));
    }
  }

  private static void mark(ObjectNode message) {
    if (message.path("content").isTextual()) {
      String text = message.path("content").asText();
      message.putArray("content").addObject().put("type", "text").put("text", text);
    }
    ((ObjectNode) message.path("content").get(message.path("content").size() - 1))
        .putObject("cache_control")
        .put("type", "ephemeral");
  }

  @Override
  Piece read(JsonNode event) {
    JsonNode choice = event.path("choices").path(0);
    JsonNode said = choice.has("delta") ? choice.path("delta") : choice.path("message");
    refused |= !said.path("refusal").asText("").isEmpty();
    String finish = choice.path("finish_reason").asText("");
    if (!finish.isEmpty() || (!choice.has("delta") && choice.has("message"))) {
      stopWasInferred = finish.isEmpty();
      finish(StringUtils.defaultIfEmpty(finish, "stop"));
    }
    servedBy = StringUtils.defaultIfEmpty(event.path("model").asText(""), servedBy);
    count(event.hasNonNull("usage") ? event.path("usage") : event.at("/x_groq/usage"));
    JsonNode content = said.path("content");
    return content.isArray()
        ? Piece.of(content, part -> part.path("type").asText().equals("thinking"))
        : new Piece(
            content.asText(""),
            StringUtils.defaultIfEmpty(
                said.path("reasoning_content").asText(""), said.path("reasoning").asText("")));
  }

  /** Some gateways end with this alone. */
  @Override
  boolean readMarker(String data) {
    boolean done = data.strip().equals("[DONE]");
    if (done && stopReason == null) {
      stopWasInferred = true;
      finish("stop");
    }
    return done;
  }

  private void finish(String reason) {
    stopReason = refused ? "refusal" : reason;
  }

  private void count(JsonNode counts) {
    if (!counts.hasNonNull("prompt_tokens")) {
      return;
    }
    long input = counts.path("prompt_tokens").asLong();
    // Some servers leave reasoning out of the completion, but not out of the total.
    long output =
        Math.max(
            counts.path("completion_tokens").asLong(),
            counts.path("total_tokens").asLong() - input);
    usage =
        new Usage(
            input,
            most(counts, "cached_tokens", "prompt_cache_hit_tokens"),
            most(counts, "cache_write_tokens", "cache_creation_input_tokens"),
            output,
            most(counts, "reasoning_tokens"),
            false);
    if (counts.path("cost").isNumber()) {
      // With a vendor's key of the user's own, OpenRouter's cost is only its fee.
      cost =
          counts.path("cost").asDouble()
              + (counts.path("is_byok").asBoolean()
                  ? counts.findPath("upstream_inference_cost").asDouble()
                  : 0);
    } else if (counts.path("cost_in_usd_ticks").isNumber()) {
      cost = counts.path("cost_in_usd_ticks").asDouble() / TICKS_A_DOLLAR;
    }
  }

  /** Each kind of server has its own name and place for a count. */
  private static long most(JsonNode counts, String... names) {
    return Arrays.stream(names)
        .flatMap(name -> counts.findValues(name).stream())
        .mapToLong(JsonNode::asLong)
        .max()
        .orElse(0);
  }

  @Override
  @Nullable Fault faultOf(String reason) {
    return switch (reason) {
      case "stop", "eos", "end_turn" -> null;
      case "length", "model_length", "max_tokens" -> Fault.TRUNCATED;
      case "refusal", "content_filter" -> Fault.REFUSED;
      default -> Fault.BROKEN_STREAM;
    };
  }
}
