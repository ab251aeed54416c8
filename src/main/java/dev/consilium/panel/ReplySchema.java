package dev.consilium.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.consilium.run.Agenda;
import dev.consilium.run.CallKey;
import dev.consilium.support.Json;
import dev.consilium.support.Resources;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JSON schema of a reply, made from the fields in {@code reply.schema.json}. */
public final class ReplySchema {
  /** The longest string that a compact model may write. */
  public static final int COMPACT_TEXT = 320;

  private static final int COMPACT_ASIDE = 160;

  /** What an enum holds when there is nothing to say. */
  private static final String NONE = "none";

  private static final String CHOICES = "CHOICES";
  private static final String SOURCE = Resources.text(ReplySchema.class, "reply.schema.json");
  public static final Set<String> FIELDS =
      Json.read(SOURCE, JsonNode.class)
          .propertyStream()
          .map(Map.Entry::getKey)
          .collect(Collectors.toUnmodifiableSet());

  private ReplySchema() {}

  /**
   * A provider caches the material once for each schema, so steps that see much of it share one. A
   * compact model gets hard bounds, which cloud providers refuse and small models need.
   */
  static String of(PanelState run, CallKey call, boolean shared, boolean compact) {
    Step step = run.step(call);
    List<Step> users =
        shared
            ? run.graph().steps().stream()
                .filter(each -> each.isStructured() && each.seesAttachments())
                .toList()
            : List.of(step);
    Agenda agenda = run.spec().agenda();
    List<String> bench =
        Stream.concat(
                Stream.of(NONE),
                agenda == null ? Stream.empty() : agenda.bench().keySet().stream().sorted())
            .toList();
    List<String> choices = (shared ? users.getFirst() : step).choices(run);
    ObjectNode fields =
        Json.read(
                SOURCE
                    .replace("[\"CHOICES\"]", Json.write(choices))
                    .replace("[\"BENCH\"]", Json.write(bench)),
                ObjectNode.class)
            .retain(
                shared
                    ? users.stream()
                        .flatMap(each -> each.fields(run.spec().material()).stream())
                        .toList()
                    : step.fields(run, call));
    ObjectNode repeated = fields.findParent(CHOICES);
    if (repeated != null) {
      JsonNode each = repeated.remove(CHOICES);
      choices.forEach(choice -> repeated.set(choice, each.deepCopy()));
    }
    if (shared) {
      // So that no step has to invent a verdict.
      Stream.of("verdict", "choice")
          .filter(fields::has)
          .forEach(name -> fields.withArray("/" + name + "/enum").add(NONE));
    }
    ObjectNode schema =
        Json.MAPPER.createObjectNode().put("type", "object").set("properties", fields);
    complete("", schema, compact);
    return schema.toString();
  }

  /** Providers want every property required, and no other allowed. */
  private static void complete(String name, ObjectNode node, boolean compact) {
    if (node.get("properties") instanceof ObjectNode properties) {
      ArrayNode required = node.put("additionalProperties", false).putArray("required");
      properties.forEachEntry(
          (key, child) -> {
            required.add(key);
            complete(key, (ObjectNode) child, compact);
          });
    } else if (node.get("items") instanceof ObjectNode items) {
      if (compact) {
        node.put("maxItems", name.equals("answers") ? 6 : 2);
      }
      complete(name, items, compact);
    } else if (compact && node.path("type").asText().equals("string") && !node.has("enum")) {
      switch (name) {
        case "summary", "text" -> node.put("minLength", 20).put("maxLength", COMPACT_TEXT);
        case "finding", "findings", "sources" -> node.put("pattern", "^F[0-9]{1,4}$");
        default -> node.put("maxLength", COMPACT_ASIDE);
      }
    }
  }
}
