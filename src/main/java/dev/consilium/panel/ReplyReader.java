package dev.consilium.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.consilium.models.Fault;
import dev.consilium.models.ModelFailure;
import dev.consilium.models.ModelRef;
import dev.consilium.run.CallKey;
import dev.consilium.run.Finding;
import dev.consilium.run.Findings;
import dev.consilium.run.Reply;
import dev.consilium.run.RunState;
import dev.consilium.run.Severity;
import dev.consilium.run.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Maps a model's reply to its step's type. Agreement must be explicit and well formed; dissent
 * counts however it is written.
 */
final class ReplyReader {
  private static final Pattern FINDING_NUMBER = Pattern.compile("\\d{1,6}");
  private static final String NO_REASON = "No reason was given.";

  private final RunState run;
  private final CallKey call;

  ReplyReader(RunState run, CallKey call) {
    this.run = run;
    this.call = call;
  }

  Reply read(String text) {
    JsonNode json = call.step().isStructured() ? FinalJson.in(text) : MissingNode.getInstance();
    return switch (call.step()) {
      case ANALYSIS, SYNTHESIS, QUESTION, SINGLE -> new Reply.Prose(text);
      case REVIEW, META -> review(json);
      case AMENDMENT -> amendment(json);
      case VOTE -> vote(json);
      case RESOLUTION ->
          new Reply.Resolution(choice(json), requiredText(json, "summary"), newObjections(json));
    };
  }

  private Reply.Review review(JsonNode json) {
    return new Reply.Review(
        optionalText(json, "summary"),
        array(json, "findings")
            .valueStream()
            .flatMap(finding -> raised(finding, json))
            .distinct()
            .toList());
  }

  /** A second amendment in one round adds to the first. Accepting with no change is no answer. */
  private Reply.Amendment amendment(JsonNode json) {
    Map<String, Reply.Response> responses = new LinkedHashMap<>();
    run.reply(call, Reply.Amendment.class)
        .ifPresent(first -> first.responses().forEach(r -> responses.put(r.finding(), r)));
    responses(array(json, "answers")).stream()
        .filter(r -> !r.agreed() || hasWords(r.text()))
        .forEach(r -> responses.put(r.finding(), r));
    return new Reply.Amendment(text(json, "summary"), List.copyOf(responses.values()));
  }

  private Reply.Vote vote(JsonNode json) {
    Verdict verdict = constant(json, "verdict", Verdict.class);
    List<Reply.Raised> objections = newObjections(json);
    List<Reply.Response> responses = responses(json.path("answers"));
    String reason =
        Stream.of(
                Stream.of(optionalText(json, "summary")),
                objections.stream().map(Reply.Raised::text),
                responses.stream().filter(r -> !r.agreed()).map(Reply.Response::text))
            .flatMap(texts -> texts)
            .filter(ReplyReader::hasWords)
            .findFirst()
            .orElse(NO_REASON);
    boolean sameCourse =
        verdict == Verdict.APPROVE && objections.isEmpty()
            ? flag(json, "same_course")
            : json.path("same_course").asBoolean(true);
    return new Reply.Vote(verdict, reason, sameCourse, responses, objections);
  }

  /** Blocking findings in a reply that was asked for none, unless they only repeat an open one. */
  private List<Reply.Raised> newObjections(JsonNode json) {
    return json.path("findings")
        .valueStream()
        .filter(
            finding ->
                find(finding, "severity", Severity.class).equals(Optional.of(Severity.BLOCKING)))
        .flatMap(finding -> raised(finding, json))
        .filter(
            raised ->
                run.findings().on(raised.solution()).stream()
                    .noneMatch(
                        f ->
                            f.isObjection()
                                && f.text().equals(raised.text())
                                && !isAgreed(json, f)))
        .distinct()
        .toList();
  }

  private boolean isAgreed(JsonNode json, Finding finding) {
    return responses(json.path("answers")).stream()
        .anyMatch(r -> r.agreed() && r.finding().equals(finding.id()));
  }

  private Stream<Reply.Raised> raised(JsonNode finding, JsonNode reply) {
    Severity severity = constant(finding, "severity", Severity.class);
    return Stream.concat(
            Stream.of(optionalText(finding, "text")),
            severity == Severity.BLOCKING
                ? Stream.of(optionalText(reply, "summary"), NO_REASON)
                : Stream.empty())
        .filter(ReplyReader::hasWords)
        .limit(1)
        .flatMap(
            text ->
                solutionsMeant(finding)
                    .map(solution -> new Reply.Raised(solution, severity, text)));
  }

  /** A finding that names no solution of this round goes to them all. */
  private Stream<String> solutionsMeant(JsonNode finding) {
    if (!call.target().isEmpty()) {
      return Stream.of(call.target());
    }
    List<String> present = run.deliberation().rounds().get(call.round() - 1).seats();
    String named = letter(finding, "solution");
    return present.contains(named) ? Stream.of(named) : present.stream();
  }

  /**
   * One answer to each finding that is the speaker's to answer. Of two that conflict, the one that
   * disagrees counts.
   */
  private List<Reply.Response> responses(JsonNode answers) {
    Map<String, Reply.Response> kept = new LinkedHashMap<>();
    for (JsonNode answer : answers) {
      FINDING_NUMBER
          .matcher(answer.path("finding").asText(""))
          .results()
          .flatMap(number -> run.findings().find("F" + number.group()).stream())
          .filter(finding -> Findings.isForSpeaker(finding, call))
          .forEach(
              finding ->
                  kept.merge(
                      finding.id(),
                      new Reply.Response(
                          finding.id(),
                          answer.path("agreed").asBoolean(),
                          optionalText(answer, "text")),
                      (first, second) -> second.agreed() ? first : second));
    }
    return List.copyOf(kept.values());
  }

  private String choice(JsonNode json) {
    String letter = letter(json, "choice");
    if (!run.deliberation().lastRound().seats().contains(letter)) {
      throw unreadable("choice");
    }
    return letter;
  }

  private static String letter(JsonNode json, String field) {
    return optionalText(json, field).toUpperCase(Locale.ROOT).replace("SOLUTION ", "");
  }

  private <E extends Enum<E>> E constant(JsonNode json, String field, Class<E> type) {
    return find(json, field, type).orElseThrow(() -> unreadable(field));
  }

  private static <E extends Enum<E>> Optional<E> find(JsonNode json, String field, Class<E> type) {
    return Optional.ofNullable(
        EnumUtils.getEnumIgnoreCase(type, StringUtils.strip(optionalText(json, field), ".!* ")));
  }

  private static boolean hasWords(String text) {
    return text.codePoints().anyMatch(Character::isLetterOrDigit);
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
    return optionalText(json, field);
  }

  private static String optionalText(JsonNode json, String field) {
    String text = json.path(field).asText("");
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
