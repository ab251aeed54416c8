package dev.consilium.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.seats.Seat;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.List;
import java.util.stream.Stream;

/** The one JSON schema of a run: each further schema would be another cache entry to pay for. */
public final class ReplySchema {
  /** The longest string that a compact model may write. */
  public static final int COMPACT_TEXT = 320;

  private static final int COMPACT_FINDINGS = 2;
  private static final int COMPACT_ANSWERS = 6;
  private static final String SOURCE = Resources.text(ReplySchema.class, "reply.schema.json");

  private ReplySchema() {}

  /** A compact model gets hard bounds, which cloud providers refuse and small models need. */
  static String of(List<Seat> seats, boolean compact) {
    String letters = Json.write(seats.stream().map(Seat::letter).toList());
    JsonNode schema = Json.read(SOURCE.replace("[\"LETTERS\"]", letters), JsonNode.class);
    if (compact) {
      JsonNode fields = schema.path("properties");
      ((ObjectNode) fields.path("findings")).put("maxItems", COMPACT_FINDINGS);
      ((ObjectNode) fields.path("answers")).put("maxItems", COMPACT_ANSWERS);
      Stream.concat(Stream.of(fields.path("summary")), fields.findValues("text").stream())
          .forEach(text -> ((ObjectNode) text).put("minLength", 20).put("maxLength", COMPACT_TEXT));
      ((ObjectNode) fields.findValue("finding")).put("pattern", "^F[0-9]{1,4}$");
    }
    return schema.toString();
  }
}
