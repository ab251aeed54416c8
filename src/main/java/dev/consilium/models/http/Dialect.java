package dev.consilium.models.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.Fault;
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
import java.util.function.Consumer;
import java.util.function.Predicate;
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

  /** Whether the stream ended properly, but did not say why. */
  boolean stopWasInferred;

  /** Dollars, if the provider reports them. */
  @Nullable Double cost;

  /** The model that the provider says answered; otherwise empty. */
  String servedBy = "";

  /** The model being called, and how. */
  record Target(
      Endpoint endpoint,
      String model,
      ModelTraits traits,
      @Nullable String effort,
      Manners manners) {
    boolean takesSchema() {
      return !manners.has(Lesson.Kind.NO_SCHEMA);
    }
  }

  /** What one event adds to the reply, and to the model's reasoning. */
  record Piece(String text, String thought) {
    static final Piece NONE = new Piece("", "");

    /**
     * From a list of parts, in which {@code isThought} tells the two apart. A thought with no words
     * still counts.
     */
    static Piece of(JsonNode parts, Predicate<JsonNode> isThought) {
      return new Piece(
          parts
              .valueStream()
              .filter(isThought.negate())
              .map(part -> part.path("text").asText(""))
              .collect(joining()),
          parts
              .valueStream()
              .filter(isThought)
              .map(
                  part ->
                      " "
                          + String.join("", part.findValuesAsText("text"))
                          + part.path("thinking").asText(""))
              .collect(joining()));
    }
  }

  static Dialect of(String format) {
    return switch (format) {
      case "anthropic" -> new AnthropicDialect();
      case "openai" -> new OpenAiDialect();
      case "google" -> new GeminiDialect();
      case "ollama" -> new OllamaDialect();
      default -> throw new IllegalArgumentException("No wire format is named " + format);
    };
  }

  /** The address to call, from the one that the user gave. */
  abstract String address(String given);

  Map<String, String> credentials(String key) {
    return Map.of("Authorization", "Bearer " + key);
  }

  /** What every request has, whatever its credentials. */
  Map<String, String> headers() {
    return Map.of();
  }

  /** Where the list of models is, under the address. */
  String listingPath() {
    return "/models";
  }

  /** The models on one page of that list. */
  JsonNode listed(JsonNode page) {
    return page.has("data") ? page.path("data") : page.path("models");
  }

  /** All that the server says of a model that it lists. */
  Listed describe(ModelDirectory directory, Listed model) {
    return model;
  }

  ModelTraits.RequestLimits limits(int context) {
    return ModelTraits.RequestLimits.USUAL;
  }

  abstract StreamingChatModel model(
      Target target, Prompt prompt, int outputLimit, HttpClientBuilder http);

  /** Reads one event of a stream, or the whole reply of a server that would not stream. */
  abstract Piece read(JsonNode event);

  /** Hears an event that is not JSON, and says whether it means something here. */
  boolean readMarker(String data) {
    return false;
  }

  /** What the library cannot put in a request, if anything. */
  Optional<Consumer<ObjectNode>> finishing(Target target) {
    return Optional.empty();
  }

  /** Null if {@code reason} means that the model finished by itself. */
  abstract @Nullable Fault faultOf(String reason);

  /** Marks the end of the material that every call shares, where the provider wants that. */
  UserMessage cacheable(Target target, UserMessage shared) {
    return shared;
  }

  static @Nullable ResponseFormat format(Target target, Prompt prompt) {
    if (prompt.schema() == null || target.manners().has(Lesson.Kind.NO_JSON_MODE)) {
      return null;
    }
    return !target.takesSchema()
        ? ResponseFormat.JSON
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
