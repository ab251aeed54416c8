package dev.consilium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.models.Prompt;
import dev.consilium.support.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A request as the fake provider understood it. {@code prompt} is all of its text. */
public record Asked(
    String provider, String path, Map<String, String> headers, JsonNode body, String prompt) {
  /** With the solution or answer that it judges, which stands just before it. */
  public String task() {
    int tag = tagStart();
    String before = prompt.substring(0, tag).stripTrailing();
    int subject =
        before.endsWith("</solution>")
            ? before.lastIndexOf("<solution ")
            : before.endsWith("</answer>") ? before.lastIndexOf("<answer>") : tag;
    return prompt.substring(subject);
  }

  /** All that stands before the task. */
  public String prefix() {
    return prompt.substring(0, prompt.length() - task().length());
  }

  private int tagStart() {
    return Math.max(0, prompt.lastIndexOf("<task "));
  }

  public String step() {
    return attribute("step");
  }

  /** Empty for the chair. */
  public String expert() {
    return attribute("expert");
  }

  public String attribute(String name) {
    Matcher value =
        Pattern.compile(" " + name + "=\"([^\"]*)\"")
            .matcher(StringUtils.substringBefore(prompt.substring(tagStart()), ">"));
    return value.find() ? value.group(1) : "";
  }

  /** The letter of the first solution that it quotes. */
  public String solution() {
    return requireNonNullElse(
        StringUtils.substringBetween(task(), "<solution letter=\"", "\""), "");
  }

  public List<String> findingIds() {
    return all("<finding id=\"(F\\d+)\"");
  }

  public String model() {
    return provider.equals("google")
        ? StringUtils.substringBetween(path, "/models/", ":")
        : body.path("model").asText();
  }

  public int outputLimit() {
    return Stream.of("max_tokens", "max_completion_tokens", "maxOutputTokens", "num_predict")
        .mapToInt(field -> body.findPath(field).asInt())
        .max()
        .orElseThrow();
  }

  public boolean is(String step, String expertPrefix) {
    return step().equals(step) && expert().startsWith(expertPrefix);
  }

  static Asked of(String provider, String path, Map<String, String> headers, byte[] bytes) {
    JsonNode body = Json.treeOrMissing(new String(bytes, UTF_8));
    String prompt =
        Stream.of("systemInstruction", "system", "messages", "contents")
            .flatMap(field -> texts("", body.path(field)))
            .collect(joining("\n"));
    return new Asked(provider, path, headers, body, prompt);
  }

  private static Stream<String> texts(String name, JsonNode node) {
    if (node.isTextual()) {
      return name.equals("text") || name.equals("content")
          ? Stream.of(node.asText())
          : Stream.empty();
    }
    return node.isArray()
        ? node.valueStream().flatMap(child -> texts(name, child))
        : node.propertyStream().flatMap(field -> texts(field.getKey(), field.getValue()));
  }

  public static Asked of(Prompt prompt) {
    String shared =
        prompt.shared().stream()
            .map(p -> p instanceof Prompt.Text text ? text.text() : "")
            .collect(joining("\n"));
    return new Asked(
        "",
        "",
        Map.of(),
        MissingNode.getInstance(),
        prompt.system() + "\n" + shared + "\n" + String.join("\n", prompt.ownTexts()));
  }

  /**
   * Whether it is a review of the first take, the only one that comes with the reviewer's own
   * solution.
   */
  public boolean reviewsFirstTake() {
    return step().equals("review") && task().contains("<own_solution>");
  }

  /** The others only judge the record. */
  public boolean seesAttachments() {
    return !step().matches("vote|rate|notes|judge");
  }

  /** The text of the first element with this name in its task. */
  public String quoted(String tag) {
    return requireNonNullElse(
            StringUtils.substringBetween(task(), "<" + tag + ">", "</" + tag + ">"), "")
        .strip();
  }

  /** The first group of each match in its task. */
  public List<String> all(String regex) {
    return Pattern.compile(regex).matcher(task()).results().map(found -> found.group(1)).toList();
  }
}
