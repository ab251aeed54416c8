package dev.consilium.models;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one provider's format, for the length of one call: how the request is set
 * up, and what its raw events say about usage and about how the reply ended.
 */
abstract class Dialect {
  /** Null until the provider's terminal event. */
  @Nullable String stopReason;

  /** Null until the provider reports it. */
  @Nullable Usage usage;

  /** The model being called, and how. */
  record Target(Endpoint endpoint, String model, ModelTraits traits, @Nullable String effort) {}

  static Dialect of(Provider provider) {
    return switch (provider) {
      case ANTHROPIC -> new AnthropicDialect();
      case OPENAI -> new OpenAiDialect();
      case GOOGLE -> new GeminiDialect();
      case OLLAMA -> new OllamaDialect();
      case LOCAL -> throw new IllegalArgumentException("The embedded model is not behind HTTP");
    };
  }

  abstract StreamingChatModel model(
      Target target, Prompt prompt, int outputLimit, HttpClientBuilder http);

  abstract void read(JsonNode event);

  /** Null if {@code reason} means that the model finished by itself. */
  abstract @Nullable Fault faultOf(String reason);

  /** Marks the end of the material that every call shares, where the provider wants that. */
  UserMessage cacheable(Target target, UserMessage shared) {
    return shared;
  }

  static @Nullable ResponseFormat format(Prompt prompt) {
    return prompt.schema() == null
        ? null
        : ResponseFormat.builder()
            .type(ResponseFormatType.JSON)
            .jsonSchema(
                JsonSchema.builder()
                    .name("reply")
                    .rootElement(JsonRawSchema.from(prompt.schema()))
                    .build())
            .build();
  }
}
