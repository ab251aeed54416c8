package dev.consilium.store.format1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Brings the events of format 1, which left every decision to be worked out again on reading, into
 * the form that stores them.
 */
public final class Format1Events {
  /** A threshold keeps every digit. */
  private static final ObjectReader EXACT =
      Json.MAPPER
          .readerFor(ObjectNode.class)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

  private Format1Events() {}

  /**
   * From the first event that makes no sense, the rest stay as they are, for the store to find as
   * damage.
   */
  public static List<String> upgraded(String id, List<String> bodies) {
    List<String> upgraded = new ArrayList<>();
    int done = 0;
    try {
      RunUpgrade run =
          id.startsWith("run-") && !bodies.isEmpty()
              ? new RunUpgrade(EXACT.<ObjectNode>readValue(bodies.getFirst()))
              : null;
      for (; done < bodies.size(); done++) {
        ObjectNode event = EXACT.readValue(bodies.get(done));
        event.findValues("dealt").forEach(Format1Events::toLowerCase);
        (run == null ? List.of(event) : run.upgrade(event))
            .forEach(each -> upgraded.add(Json.write(each)));
      }
    } catch (JsonProcessingException | RuntimeException _) {
      upgraded.addAll(bodies.subList(done, bodies.size()));
    }
    return upgraded;
  }

  /** Providers were stored as the names of constants. */
  private static void toLowerCase(JsonNode providers) {
    for (int i = 0; i < providers.size(); i++) {
      ((ArrayNode) providers).set(i, providers.get(i).asText().toLowerCase(Locale.ROOT));
    }
  }
}
