package dev.consilium.models.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.consilium.models.Connection;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelTraits;
import dev.consilium.models.Prompt;
import dev.consilium.models.Usage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One wire format: its addresses, headers, listing and limits, how a request is set up, and what
 * the raw events say about usage and about how the reply ended. An instance reads one call.
 */
abstract class Dialect {
  /** Null until the provider's terminal event. */
  @Nullable String stopReason;

  /** Null until the provider reports it. */
  @Nullable Usage usage;

  /** The model being called, and how. */
  record Target(Endpoint endpoint, String model, ModelTraits traits, @Nullable String effort) {}

  static Dialect of(Connection connection) {
    return switch (connection.format()) {
      case "anthropic" -> new AnthropicDialect();
      case "openai" -> new OpenAiDialect();
      case "google" -> new GeminiDialect();
      case "ollama" -> new OllamaDialect();
      default ->
          throw new IllegalArgumentException("No wire format is named " + connection.format());
    };
  }

  /** The address to call, from the one that the user gave. */
  abstract String address(String given);

  Map<String, String> credentials(String key) {
    return Map.of("Authorization", "Bearer " + key);
  }

  /** Where the list of models is, under the address. */
  String listingPath() {
    return "/models";
  }

  /** The models on one page of that list. */
  JsonNode listed(JsonNode page) {
    return page.has("data") ? page.path("data") : page.path("models");
  }

  /** What the server says of one model, if anything. */
  Optional<ModelDirectory.Listed> describe(ModelDirectory directory, String model) {
    try {
      return directory.chatModels().stream().filter(listed -> listed.isCalled(model)).findFirst();
    } catch (ModelFailure _) {
      // Not every compatible server lists its models; a real fault shows on the first call.
      return Optional.empty();
    }
  }

  ModelTraits.RequestLimits limits(int context) {
    return ModelTraits.RequestLimits.USUAL;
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
