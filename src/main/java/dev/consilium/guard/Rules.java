package dev.consilium.guard;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the files of rules among this package's resources. */
final class Rules {
  private Rules() {}

  static JsonNode read(String name) {
    try (JsonParser parser = new YAMLFactory().createParser(Resources.text(Rules.class, name))) {
      return Json.MAPPER.readTree(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> words(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
