package dev.consilium.panel.steps;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.panel.ReplySchema;
import dev.consilium.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/**
 * Finds the reply in text that may also hold a fence, prose or an earlier draft, as it can from a
 * server that does not enforce the schema.
 */
final class FinalJson {
  private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*+[\"'](?<first>\\w*+)");
  private static final Pattern BACKSLASH =
      Pattern.compile("\\\\(?<escape>[\"'\\\\/bfnrt]|u\\p{XDigit}{4})?");

  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private FinalJson() {}

  /**
   * The last object with a reply's fields. If a broken one follows, that was only a draft, and
   * every path is missing. Nothing says which of two is meant, so a later one never displaces
   * stronger dissent.
   */
  static JsonNode in(String reply) {
    String text = withLoneBackslashesEscaped(reply);
    char[] characters = text.toCharArray();
    JsonNode last = MissingNode.getInstance();
    int strongest = 0;
    Matcher start = OBJECT_START.matcher(text);
    for (int from = 0; start.find(from); ) {
      try (JsonParser parser =
          READER.createParser(characters, start.start(), characters.length - start.start())) {
        Optional<JsonNode> next;
        try {
          JsonNode object = READER.readTree(parser);
          next = Optional.of(object).filter(_ -> ReplySchema.FIELDS.stream().anyMatch(object::has));
        } catch (JsonProcessingException _) {
          next =
              Optional.<JsonNode>of(MissingNode.getInstance())
                  .filter(_ -> ReplySchema.FIELDS.contains(start.group("first")));
        }
        if (next.isPresent() && dissent(next.get()) >= strongest) {
          last = next.get();
          strongest = dissent(last);
        }
        from =
            Math.clamp(
                start.start() + parser.currentLocation().getCharOffset(),
                start.end(),
                text.length());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return last;
  }

  /** Where the schema is not enforced, models have other words for the gravest severity. */
  static boolean blocks(String severity) {
    return Strings.CI.startsWithAny(
        severity, "block", "critical", "fatal", "severe", "showstopper");
  }

  /** A backslash that escapes nothing belongs to a path or a pattern, and is kept. */
  private static String withLoneBackslashesEscaped(String text) {
    return BACKSLASH
        .matcher(text)
        .replaceAll(found -> found.group("escape") == null ? "$0$0" : "$0");
  }

  /**
   * An OBJECT, as a verdict or a rating, outweighs a blocking finding, and that outweighs concerns.
   */
  private static int dissent(JsonNode reply) {
    List<String> verdicts = reply.findValuesAsText("verdict");
    long objections =
        verdicts.stream().filter(each -> Strings.CI.startsWith(each, "OBJECT")).count();
    boolean blocks =
        reply.path("findings").findValuesAsText("severity").stream().anyMatch(FinalJson::blocks);
    boolean concerns = verdicts.stream().anyMatch(each -> Strings.CI.startsWith(each, "CONCERNS"));
    return 4 * (int) objections + (blocks ? 2 : 0) + (concerns ? 1 : 0);
  }
}
