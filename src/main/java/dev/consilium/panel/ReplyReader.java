package dev.consilium.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.run.CallKey;
import dev.consilium.run.Findings;
import dev.consilium.run.Reply;
import dev.consilium.run.RunState;
import dev.consilium.run.Severity;
import dev.consilium.run.Step;
import dev.consilium.run.Verdict;
import dev.consilium.support.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** Maps a model's reply to its step's type. It never guesses a field that the step needs. */
final class ReplyReader {
  private final RunState run;
  private final CallKey call;

  ReplyReader(RunState run, CallKey call) {
    this.run = run;
    this.call = call;
  }

  Reply read(String text) {
    // Servers that do not enforce the schema often wrap the object in a code fence.
    JsonNode json =
        call.step().isStructured()
            ? Json.treeOrMissing(text.substring(Math.max(0, text.indexOf('{'))))
            : MissingNode.getInstance();
    return switch (call.step()) {
      case ANALYSIS, SYNTHESIS, QUESTION, SINGLE -> new Reply.Prose(text);
      case REVIEW, META -> new Reply.Review(text(json, "summary"), findings(json));
      case AMENDMENT ->
          new Reply.Amendment(text(json, "summary"), responses(array(json, "answers")));
      case VOTE ->
          new Reply.Vote(
              constant(json, "verdict", Verdict.class),
              requiredText(json, "summary"),
              flag(json, "same_course"),
              responses(json.path("answers")));
      case RESOLUTION -> new Reply.Resolution(choice(json), requiredText(json, "summary"));
    };
  }

  private List<Reply.Raised> findings(JsonNode json) {
    return array(json, "findings")
        .valueStream()
        .filter(finding -> !text(finding, "text").isEmpty())
        .map(
            finding ->
                new Reply.Raised(
                    call.step() == Step.REVIEW ? call.target() : letter(finding, "solution"),
                    constant(finding, "severity", Severity.class),
                    text(finding, "text")))
        .distinct()
        .toList();
  }

  /** Keeps the first answer to each finding that is the speaker's to answer. */
  private List<Reply.Response> responses(JsonNode answers) {
    Map<String, Reply.Response> kept = new LinkedHashMap<>();
    for (JsonNode answer : answers) {
      String id = "F" + StringUtils.getDigits(answer.path("finding").asText(""));
      run.findings()
          .find(id)
          .filter(finding -> Findings.isForSpeaker(finding, call))
          .ifPresent(
              finding ->
                  kept.putIfAbsent(
                      finding.id(),
                      new Reply.Response(
                          finding.id(), flag(answer, "agreed"), text(answer, "text"))));
    }
    return List.copyOf(kept.values());
  }

  private String choice(JsonNode json) {
    String letter = letter(json, "choice");
    if (run.analysis(letter).isEmpty()) {
      throw unreadable("choice");
    }
    return letter;
  }

  private String letter(JsonNode json, String field) {
    String letter = text(json, field).toUpperCase(Locale.ROOT).replace("SOLUTION ", "");
    if (run.spec().seats().stream().noneMatch(seat -> seat.letter().equals(letter))) {
      throw unreadable(field);
    }
    return letter;
  }

  private <E extends Enum<E>> E constant(JsonNode json, String field, Class<E> type) {
    return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(type, text(json, field)))
        .orElseThrow(() -> unreadable(field));
  }

  private boolean flag(JsonNode json, String field) {
    if (!json.path(field).isBoolean()) {
      throw unreadable(field);
    }
    return json.path(field).asBoolean();
  }

  private JsonNode array(JsonNode json, String field) {
    if (!json.path(field).isArray()) {
      throw unreadable(field);
    }
    return json.path(field);
  }

  private String requiredText(JsonNode json, String field) {
    String text = text(json, field);
    if (text.isEmpty()) {
      throw unreadable(field);
    }
    return text;
  }

  private String text(JsonNode json, String field) {
    if (!json.path(field).isTextual()) {
      throw unreadable(field);
    }
    String text = json.path(field).asText();
    boolean cutBySchema = text.length() == ReplySchema.COMPACT_TEXT && !text.matches("(?s).*[.!?]");
    return text.strip() + (cutBySchema ? "…" : "");
  }

  private ModelFailure unreadable(String field) {
    ModelRef model = run.spec().model(call.speaker());
    return new ModelFailure(
        Fault.UNREADABLE,
        "%s's %s sent a reply that does not fit the required JSON (no valid \"%s\"). Try again, or use a stronger model."
            .formatted(model.provider().title(), model.shortName(), field));
  }
}
