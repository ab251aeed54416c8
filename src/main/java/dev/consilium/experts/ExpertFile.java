package dev.consilium.experts;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.consilium.support.InputException;
import dev.consilium.support.Words;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The Markdown form of an expert: YAML front matter, then the brief. */
final class ExpertFile {
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final Pattern LAYOUT =
      Pattern.compile("\\s*---[ \\t]*\\n(.*?)\\n---[ \\t]*(?:\\n(.*))?", Pattern.DOTALL);

  private ExpertFile() {}

  static Expert parse(String id, String text) {
    Matcher parts = LAYOUT.matcher(text);
    if (!parts.matches()) {
      throw new InputException("it must open with front matter between two lines of ---");
    }
    ObjectNode header = YAML.createObjectNode();
    yaml(parts.group(1))
        .forEachEntry((key, value) -> header.set(key.toLowerCase(Locale.ROOT), value));
    String title = header.path("title").asText("").strip();
    String brief = requireNonNullElse(parts.group(2), "").strip();
    if (title.isEmpty()) {
      throw new InputException("its front matter needs a title");
    }
    if (brief.isEmpty()) {
      throw new InputException("it needs a brief below the front matter");
    }
    List<String> tags = words(header.path("tags"));
    return new Expert(
        id,
        title,
        header.path("label").asText(title),
        header.path("domain").asText(tags.stream().limit(4).collect(joining(", "))),
        tags,
        header.path("icon").asText("user"),
        Math.floorMod(header.path("colour").asInt(id.hashCode()), Expert.COLOURS),
        StringUtils.trimToNull(header.path("model").asText("")),
        brief);
  }

  static String write(Expert expert) {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("title", expert.title());
    header.put("label", expert.label());
    header.put("domain", expert.domain());
    header.put("icon", expert.icon());
    header.put("colour", expert.colour());
    header.put("tags", expert.tags());
    if (expert.model() != null) {
      header.put("model", expert.model());
    }
    return toYaml(header) + "---\n" + expert.brief().strip() + "\n";
  }

  /** Opens with a line of {@code ---}. */
  static String toYaml(Object value) {
    try {
      return YAML.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode yaml(String text) {
    try {
      return YAML.readTree(text.replace("\t", "  "));
    } catch (JsonProcessingException e) {
      throw new InputException(
          "its YAML is not valid (" + Words.excerpt(e.getOriginalMessage(), 160) + ")", e);
    }
  }

  /** A YAML list, or one line separated by commas. */
  static List<String> words(JsonNode node) {
    Stream<String> words =
        node.isArray()
            ? node.valueStream().map(JsonNode::asText)
            : Arrays.stream(node.asText("").split(","));
    return words.map(String::strip).filter(word -> !word.isEmpty()).toList();
  }
}
