package dev.consilium.models.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.models.LanguageModel;
import dev.consilium.models.Prompt;
import dev.consilium.models.Tokens;
import dev.consilium.models.Usage;
import dev.consilium.support.Json;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gathers one call's reply from its events, and keeps the model's reasoning out of it. */
final class Collector {
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder thoughts = new StringBuilder();
  private final Dialect dialect;
  private final LanguageModel.Listener listener;
  private boolean opened;
  private volatile @Nullable Long firstText;
  private boolean lostText;

  Collector(Dialect dialect, LanguageModel.Listener listener) {
    this.dialect = dialect;
    this.listener = listener;
  }

  void event(JsonNode event) {
    if (!opened) {
      opened = true;
      listener.opened();
    }
    Dialect.Piece piece = dialect.read(event);
    if (!piece.thought().isEmpty()) {
      thoughts.append(piece.thought());
      listener.thinking();
    }
    if (!piece.text().isEmpty()) {
      if (firstText == null && !piece.text().isBlank()) {
        firstText = System.nanoTime();
      }
      text.append(piece.text());
      listener.text(piece.text());
    }
  }

  void marker(String data) {
    lostText |= !dialect.readMarker(data);
  }

  boolean hasBegun() {
    return firstText != null;
  }

  /** Whether an event could not be read, so that the reply may have a hole. */
  boolean lostText() {
    return lostText;
  }

  Duration silenceSince(long sent) {
    return Duration.ofNanos(requireNonNullElse(firstText, System.nanoTime()) - sent);
  }

  /**
   * LM Studio files what a schema made a thinking model write under reasoning. That is one object
   * and no more.
   */
  String reply(boolean schemaWasEnforced) {
    String whole = text.toString().strip();
    return whole.isEmpty() && schemaWasEnforced && isOneObject(thoughts.toString())
        ? thoughts.toString().strip()
        : whole;
  }

  private static boolean isOneObject(String text) {
    try {
      return Json.MAPPER
              .reader()
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(text)
          instanceof ObjectNode;
    } catch (JsonProcessingException _) {
      return false;
    }
  }

  boolean reasoned() {
    return !thoughts.isEmpty()
        || text.toString().stripLeading().startsWith("<think")
        || openedInThought();
  }

  boolean openedInThought() {
    int end = text.indexOf("\n</think>");
    return end >= 0 && text.lastIndexOf("<think>", end) < 0 && text.lastIndexOf("```", end) < 0;
  }

  /** With what the provider did not report guessed from the text. */
  Usage usage(Prompt prompt) {
    Usage reported = dialect.usage;
    long written = Tokens.estimate(text.toString()) + (long) Tokens.estimate(thoughts.toString());
    if (reported == null) {
      return Usage.guess(prompt.tokens(), written);
    }
    return reported.estimated()
        ? reported.plus(Usage.guess(0, Math.max(0, written - reported.output())))
        : reported;
  }
}
