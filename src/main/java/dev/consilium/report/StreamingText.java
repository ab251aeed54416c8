package dev.consilium.report;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.consilium.panel.Step;
import dev.consilium.support.Json;
import dev.consilium.support.Markdown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Makes a reply readable while it is still arriving. */
public final class StreamingText {
  private StreamingText() {}

  /** Markdown mended as it will be once it is whole; of half-written JSON, the sentences so far. */
  public static String of(Step step, String streamed) {
    if (!step.isStructured()) {
      return Markdown.closed(streamed);
    }
    List<String> sentences = new ArrayList<>();
    String closed = streamed.replaceFirst("\\\\(u\\p{XDigit}{0,3})?$", "") + '"';
    try (JsonParser parser = Json.MAPPER.createParser(closed)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken() == JsonToken.VALUE_STRING
            && ("summary".equals(parser.currentName()) || "text".equals(parser.currentName()))) {
          sentences.add(parser.getText());
        }
      }
    } catch (IOException _) {
      // The end of what has arrived.
    }
    return Markdown.join(sentences.stream().map(Markdown::closed));
  }
}
